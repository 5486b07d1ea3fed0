/** Texts that stand in for these files while one command runs. Null takes a file away. What the command changes is not kept. */
export type StandIns = Readonly<Record<string, string | null>>;
export type ExecOptions = {
/** In ms. */
timeout?: number;
/** Gives the result of a command that fails or times out, and does not throw. */
allowFailure?: boolean;
files?: StandIns;
/** Within one run, the same command on the same files runs only once. What it changes is not kept. */
reuse?: boolean;
};
export type ExecResult = {
/** All that it printed. */
output: string;
/** Null if it was killed. */
status: number | null;
timedOut: boolean;
/** The two outputs are told apart only with `allowFailure`. */
stdout?: string;
stderr?: string;
};
export type RunVerifyOptions = {
files?: StandIns;
/** Shell commands to run instead of the task's `verify`. */
commands?: readonly string[];
/** In ms. Default: `verifyTimeout`. */
timeout?: number;
};
/** Of the first command that failed, or else of the last. The output has no colours. */
export type VerifyResult = {
passed: boolean;
timedOut: boolean;
command: string;
output: string;
seconds: number;
};
