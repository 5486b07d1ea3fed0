// Turns SmolLM2's published weights into the GGUF file that llama.cpp reads. llama.cpp's own converter needs PyTorch.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ALIGNMENT = 32;
const NAMES = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "model.layers": "blk",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

const bytesOf = (array) => Buffer.from(array.buffer);
const u32 = (number) => bytesOf(Uint32Array.of(number));
const u64 = (number) => bytesOf(BigUint64Array.of(BigInt(number)));
const text = (string) => Buffer.concat([u64(Buffer.byteLength(string)), Buffer.from(string)]);
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

// A value is its type's number, and then its bytes.
const whole = (number) => [u32(4), u32(number)];
const real = (number) => [u32(6), bytesOf(Float32Array.of(number))];
const string = (value) => [u32(8), text(value)];
const listOf = (type, items) => [u32(9), u32(type), u64(items.length), Buffer.concat(items)];

export function convert(folder, target) {
  const json = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const config = json("config.json");
  const settings = Object.entries(settingsOf(config, json("tokenizer.json")));
  const tensors = tensorsOf(readFileSync(join(folder, "model.safetensors")), config);

  const header = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(settings.length)];
  for (const [name, value] of settings) header.push(text(name), ...value);
  let offset = 0;
  for (const { name, shape, data } of tensors) {
    header.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(0), u64(offset));
    offset += data.length;
  }
  writeFileSync(`${target}.part`, Buffer.concat([padded(Buffer.concat(header)), ...tensors.map(({ data }) => data)]));
  renameSync(`${target}.part`, target);
}

function settingsOf(config, { model, added_tokens: added }) {
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const control = new Set(added.map(({ content }) => content));
  const kinds = tokens.map((token) => u32(control.has(token) ? 3 : 1));
  const merges = model.merges.map((pair) => text([pair].flat().join(" ")));
  return {
    "general.architecture": string("llama"),
    "llama.context_length": whole(config.max_position_embeddings),
    "llama.embedding_length": whole(config.hidden_size),
    "llama.block_count": whole(config.num_hidden_layers),
    "llama.feed_forward_length": whole(config.intermediate_size),
    "llama.attention.head_count": whole(config.num_attention_heads),
    "llama.attention.head_count_kv": whole(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": real(config.rms_norm_eps),
    "llama.rope.freq_base": real(config.rope_theta),
    "tokenizer.ggml.model": string("gpt2"),
    "tokenizer.ggml.pre": string("smollm"),
    "tokenizer.ggml.tokens": listOf(8, tokens.map(text)),
    "tokenizer.ggml.token_type": listOf(5, kinds),
    "tokenizer.ggml.merges": listOf(8, merges),
    "tokenizer.ggml.bos_token_id": whole(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": whole(config.eos_token_id),
  };
}

function tensorsOf(file, config) {
  const start = 8 + Number(file.readBigUInt64LE(0));
  const { __metadata__, ...index } = JSON.parse(file.toString("utf8", 8, start));
  return Object.entries(index).map(([given, { shape, data_offsets }]) => {
    const name = Object.entries(NAMES).reduce((rest, [from, to]) => rest.replace(from, to), given);
    const halves = new Uint16Array(
      new Uint8Array(file.subarray(start + data_offsets[0], start + data_offsets[1])).buffer,
    );
    // A bfloat16 is the upper half of a float32.
    const floats = new Uint32Array(halves).map((half) => half << 16);
    const rotary = /attn_[qk]\./.test(name);
    const headSize = config.hidden_size / config.num_attention_heads;
    return { name, shape, data: padded(bytesOf(rotary ? interleaved(floats, shape, headSize) : floats)) };
  });
}

/** The published weights keep the two halves of each head apart, and llama.cpp wants them in pairs. */
function interleaved(floats, [rows, width], headSize) {
  const result = new Uint32Array(floats.length);
  for (let row = 0; row < rows; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headSize / 2);
    result.set(floats.subarray(from * width, (from + 1) * width), row * width);
  }
  return result;
}
