name: ai-tasks
description: Runs recurring AI tasks on a repository, checks each fix, and keeps one pull request for each task.
branding:
  icon: check-circle
  color: green

inputs:
  command:
    description: "`run`, `respond`, `refresh`, `publish` or `test`. Default: `respond` on comment and review events, else `run`."
  config:
    description: "The config directory. Default: `ai-tasks`."
  tasks:
    description: Run only these tasks, separated by commas or lines.
  targets:
    description: Run only these targets.
  units:
    description: Take only the due units that match one of these globs.
  github-token:
    description: The token for pushing and for the API.
    default: ${{ github.token }}
  maintainers:
    description: Logins that may give commands, for a forge that will not tell this token who has write access.
  publish:
    description: "Push the report branch and keep its pull request. Default: `true`, except on pull request events."
  suggest:
    description: "`true` reviews a contributor's pull request, with each fix as a suggestion to accept."
  pull-request:
    description: "With `suggest`, the number of the pull request. Default: the event's."
  base:
    description: "The branch that pull requests go to. Default: the checked-out branch."
  sign-commits:
    description: "Have GitHub sign the commits, with no key. Default: only where a ruleset requires signatures."
  model:
    description: The model's id.
  provider:
    description: "`openai`, `anthropic`, `google`, `openrouter`, `ollama` or another known provider."
  base-url:
    description: The URL of any OpenAI-compatible endpoint.
  api:
    description: "The endpoint's protocol: `chat`, `responses` or `messages`."
  tier:
    description: "`flex` is slower and half the price, where the provider has it. Default: `default`."
  api-key:
    description: The model's key. Pass it from a secret.
  concurrency:
    description: "Units in progress at once. Default: the task's setting, or 8."
  max-units:
    description: "Due units that each task takes. Default: the task's setting, or 100."
  max-tokens:
    description: "The run's budget in tokens. Default: 5000000."
  max-cost:
    description: "The run's budget in dollars. Default: 10, where the price is known. Setting it needs a known price."
  max-minutes:
    description: "The run's budget in minutes. Default: 50."
  sandbox:
    description: "`none` runs commands with no sandbox."
  dry-run:
    description: "`true` lists the due units, estimates their cost, calls no model and writes nothing."
  shard:
    description: "`i/n` takes only the units of one of n shards, for a matrix."
  outcome:
    description: With `run`, write the work to this directory and push nothing. With `publish`, deliver all below it.
  transcripts:
    description: Save each conversation with the model, redacted, in this directory.
  sarif:
    description: Write every open finding to this file, as SARIF 2.1.0.
  repeat:
    description: With `test`, run each case this many times, to show flakiness.
  compare:
    description: With `test`, a file that holds an earlier `result` to show beside this one.
  decisions:
    description: "With `test`, `true` also replays the reviewers' rejections as cases."

outputs:
  result:
    description: The result as JSON, as `--json` prints it.
  findings:
    description: The number of new findings.
  fixes:
    description: The number of fixes kept.
  pull-requests:
    description: The open report pull requests, as a JSON array of `{ number, url }`.

runs:
  using: node24
  main: dist/index.js
