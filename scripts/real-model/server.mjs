// Installs llama.cpp and a small model into the ignored folder .tools/, and serves the model on 127.0.0.1.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { convert } from "./gguf.mjs";

export const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
export const LLAMA = "llama.cpp=9222";
/** In tokens. */
export const LONGEST_REPLY = 200;

const here = fileURLToPath(new URL(".", import.meta.url));
const [prefix, folder] = ["llama", "model"].map((name) => join(here, "../../.tools", name));
const program = (name) => join(prefix, "bin", name);
const weights = join(folder, "q8.gguf");
const run = (command, args) => execFileSync(command, args, { stdio: ["ignore", "ignore", "pipe"] });

export function install() {
  if (!existsSync(program("llama-server"))) {
    console.log(`Installing ${LLAMA} with micromamba.`);
    const build = process.platform === "linux" ? `${LLAMA}=cpu*` : LLAMA;
    run("micromamba", [
      "create",
      "--yes",
      "--prefix",
      prefix,
      "--override-channels",
      "--channel",
      "conda-forge",
      build,
    ]);
  }
  if (existsSync(weights)) return;
  console.log(`Fetching and converting ${MODEL} (270 MB).`);
  mkdirSync(folder, { recursive: true });
  const [part, full] = [join(folder, "part"), join(folder, "f32.gguf")];
  for (const name of ["config.json", "tokenizer.json", "model.safetensors"]) {
    if (existsSync(join(folder, name))) continue;
    run("curl", ["--fail", "--location", "--output", part, `https://huggingface.co/${MODEL}/resolve/main/${name}`]);
    renameSync(part, join(folder, name));
  }
  convert(folder, full);
  run(program("llama-quantize"), [full, part, "Q8_0", "1"]);
  renameSync(part, weights);
  rmSync(full);
}

export async function startServer(log) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();

  const args = [
    ...["--model", weights, "--host", "127.0.0.1", "--port", String(port), "--offline", "--no-webui"],
    ...["--jinja", "--chat-template-file", join(here, "template.jinja"), "--ctx-size", "4096"],
    ...["--predict", String(LONGEST_REPLY)],
    ...["--threads", "1", "--threads-batch", "1", "--parallel", "1", "--seed", "1"],
    // The model otherwise repeats itself until it is cut off, and no call is ever carried out.
    ...["--dry-multiplier", "1", "--dry-allowed-length", "4", "--dry-penalty-last-n", "64"],
  ];
  const output = openSync(log, "w");
  const env = { ...process.env, OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
  const child = spawn("nice", [program("llama-server"), ...args], { env, stdio: ["ignore", output, output] });
  process.on("exit", () => child.kill("SIGKILL"));

  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`llama-server ended. See ${log}.`);
    await sleep(200);
  }
  return url;
}
