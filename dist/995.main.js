export const id = 995;
export const ids = [995];
export const modules = {

/***/ 8855:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   DL: () => (/* binding */ fetchInto),
/* harmony export */   ML: () => (/* binding */ withCredential),
/* harmony export */   ci: () => (/* binding */ addressOf)
/* harmony export */ });
/* harmony import */ var node_fs_promises__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1455);
/* harmony import */ var node_fs_promises__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_fs_promises__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6760);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1___default = /*#__PURE__*/__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_1__);
/* harmony import */ var _core_git_url_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(9675);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(652);
/* harmony import */ var _core_secret_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(2559);





function parse(url) {
    const { href = '' } = (0,_core_git_url_js__WEBPACK_IMPORTED_MODULE_3__/* .parseGitUrl */ .RA)(url) ?? {};
    if (/^(https?|ssh):/i.test(href) && URL.canParse(href))
        return new URL(href);
    throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({ message: 'The Git URL is neither an HTTPS nor an SSH address.' });
}
/** The same for all spellings of one repository on one host, and free of credentials. */
function addressOf(url) {
    const { host, pathname } = parse(url);
    return `${host.replace(/:22$/, '')}${pathname.replace(/(\.git)?\/*$/, '')}`;
}
/**
 * Moves a password out of the URL, which git puts on its helper's command line. A repository on
 * the job's own GitHub with no credential of its own is read with the job's token.
 */
function withCredential(remote, github) {
    const url = parse(remote.url);
    const isSsh = url.protocol === 'ssh:';
    if (isSsh && remote.sshPrivateKey)
        return { ...remote, url: remote.url.trim() };
    const httpsUser = remote.httpsUser ?? decodeURIComponent(url.username);
    const inUrl = url.password ? new _core_secret_js__WEBPACK_IMPORTED_MODULE_4__/* .Secret */ .z(decodeURIComponent(url.password)) : undefined;
    const httpsKey = isSsh ? undefined : (remote.httpsKey ?? inUrl);
    const server = github && new URL(github.serverUrl);
    const isOnGitHub = isSsh ? url.hostname === server?.hostname : url.origin === server?.origin;
    if (server && isOnGitHub && !httpsKey) {
        const overHttps = `${server.origin}${url.pathname}`;
        return { ...remote, url: overHttps, httpsUser: 'x-access-token', httpsKey: github.token };
    }
    if (!isSsh)
        return { ...remote, url: `${url.origin}${url.pathname}`, httpsUser, httpsKey };
    throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({
        message: `${addressOf(remote.url)} is reached over SSH, and this step has no key for it.`,
        remedy: 'Give the step the SSH private key of the source.',
    });
}
async function accessTo(remote, folder) {
    const save = async (name, text) => {
        // ssh refuses a key with Windows line endings, or without a last newline.
        const clean = `${text.replaceAll('\r\n', '\n').trim()}\n`;
        await (0,node_fs_promises__WEBPACK_IMPORTED_MODULE_0__.writeFile)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, name), clean, { mode: 0o600 });
        return name;
    };
    if (!/^https?:/.test(remote.url)) {
        const options = [
            'BatchMode=yes',
            'IdentitiesOnly=yes',
            'IdentityAgent=none',
            `IdentityFile=${await save('ssh-key', remote.sshPrivateKey?.reveal() ?? '')}`,
            `UserKnownHostsFile=${await save('known-hosts', remote.sshKnownHosts ?? '')}`,
            `StrictHostKeyChecking=${remote.sshKnownHosts ? 'yes' : 'accept-new'}`,
        ];
        const command = `ssh -F none ${options.map((option) => `-o ${option}`).join(' ')}`;
        return { config: [['protocol.ssh.allow', 'always']], env: { GIT_SSH_COMMAND: command } };
    }
    const config = [
        ['protocol.https.allow', 'always'],
        ['protocol.http.allow', 'always'],
        // git would send the header on to whichever host a redirect names.
        ['http.followRedirects', 'false'],
    ];
    if (remote.httpsKey) {
        const pair = `${remote.httpsUser || 'git'}:${remote.httpsKey.reveal().trim()}`;
        config.push([
            'http.extraHeader',
            `Authorization: Basic ${Buffer.from(pair).toString('base64')}`,
        ]);
    }
    if (remote.httpsCaCert) {
        config.push(['http.sslCAInfo', (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, await save('ca.pem', remote.httpsCaCert))]);
    }
    return { config, env: {} };
}
const REDIRECTED = /returned error: 30\d/;
const REFUSED = /could not read Username|Authentication failed|error: 40[13]|Permission denied/;
/** Fetches into a repository of our own. `remote` has been through `withCredential`. */
async function fetchInto(repository, remote, args, extraConfig = []) {
    const { config, env } = await accessTo(remote, repository.folder);
    const command = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', 'origin', ...args];
    const from = (url) => ({
        config: [...config, ['remote.origin.url', url], ...extraConfig],
        env,
    });
    let exit = await repository.run(command, from(remote.url));
    // GitLab redirects an address without `.git` to the one with it.
    if (REDIRECTED.test(exit.stderr) && !remote.url.endsWith('.git')) {
        const retried = await repository.run(command, from(remote.url.replace(/\/*$/, '.git')));
        if (retried.code === 0)
            exit = retried;
    }
    if (exit.code === 0)
        return;
    const message = `git could not fetch from ${addressOf(remote.url)}`;
    const detail = exit.stderr.replaceAll(remote.httpsKey?.reveal().trim() || '***', '***');
    if (REDIRECTED.test(detail)) {
        const remedy = 'Use the address that the repository has now.';
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({ message: `${message}: it redirects to another address.`, detail, remedy });
    }
    if (REFUSED.test(detail)) {
        const remedy = 'Give the step a token or key that can read the repository.';
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({ message: `${message}: access was refused.`, detail, remedy });
    }
    const [cause = ''] = detail.split('\n').filter((line) => !line.startsWith('warning:'));
    throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({ message: `${message}: ${cause.replace(/^(fatal|error): /, '')}`, detail });
}


/***/ }),

/***/ 6995:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  Git: () => (/* binding */ Git)
});

// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./node_modules/p-limit/index.js + 1 modules
var p_limit = __webpack_require__(370);
// EXTERNAL MODULE: ./src/core/problem.ts
var problem = __webpack_require__(652);
// EXTERNAL MODULE: ./src/services/cache.ts
var cache = __webpack_require__(1630);
// EXTERNAL MODULE: ./src/services/git/programs.ts
var programs = __webpack_require__(6626);
// EXTERNAL MODULE: ./src/services/git/fetch.ts
var fetch = __webpack_require__(8855);
// EXTERNAL MODULE: ./src/services/git/repository.ts
var git_repository = __webpack_require__(115);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: ./src/services/git/snapshot.ts
var snapshot = __webpack_require__(5215);
;// CONCATENATED MODULE: ./src/services/git/working-tree.ts






/** What `git add --all` would commit: changed and new files, but none that Git ignores. */
async function readWorkingTree(workspace) {
    const root = await (0,promises_.realpath)(await workspace.require(['rev-parse', '--show-toplevel']));
    const list = ['-C', root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard'];
    const paths = (await workspace.require(list)).split('\0').map((path) => path.replace(/\/$/, ''));
    const realFolders = new cache/* Memo */.lD();
    const reading = (0,external_node_crypto_.randomUUID)();
    const entries = new Map();
    for (const path of paths.filter(snapshot/* isSafePath */.p)) {
        const folder = (0,external_node_path_.dirname)((0,external_node_path_.join)(root, path));
        const real = await realFolders.get(folder, () => (0,promises_.realpath)(folder).catch(() => undefined));
        // Git still lists the files of a folder that was deleted, or replaced by a link.
        const stats = real === folder && (await (0,promises_.lstat)((0,external_node_path_.join)(root, path)).catch(() => undefined));
        if (!stats)
            continue;
        const type = stats.isFile() ? 'file' : stats.isDirectory() ? 'submodule' : 'link';
        entries.set(path, { type, id: `${reading} ${path}`, size: stats.size });
    }
    const contents = new cache/* Memo */.lD();
    return {
        entries,
        async read(path) {
            if (entries.get(path)?.type !== 'file') {
                throw new problem/* Failure */.HR({ message: `${path} is not a file.` });
            }
            return contents.get(path, () => (0,promises_.readFile)((0,external_node_path_.join)(root, path)));
        },
    };
}

;// CONCATENATED MODULE: ./src/services/git/git.ts









const COMMIT_ID = /^[0-9a-f]{40}$/;
/**
 * Reads commits: from the workspace if it has them, and else from their remote. Every method throws
 * a Failure that says why if it cannot answer. Without a remote, only the workspace is read.
 */
class Git {
    options;
    #folders = [];
    #mirrors = new cache/* Memo */.lD();
    #commits = new cache/* Memo */.lD();
    #merges = new cache/* Memo */.lD();
    #workspace;
    constructor(options) {
        this.options = options;
    }
    /** `id` has all 40 digits. The same commit is the same object each time. */
    async commit(id, remote) {
        return (await this.#locate(id, remote)).commit;
    }
    /** The commit that a ref or an expression such as `HEAD~1` names in the workspace. */
    async resolveInWorkspace(revision) {
        return (await this.#openWorkspace())?.commitAt(revision);
    }
    /** The commit at `refs/heads/…` or `refs/tags/…` on the remote now, if there is one. */
    async resolve(ref, remote) {
        if (!/^refs\/[^\s:*^~]+$/.test(ref))
            return undefined;
        const { repository, fetch } = await this.#mirror('files', remote);
        try {
            await fetch(['--depth=1', `+${ref}:${ref}`]);
        }
        catch (error) {
            if (error instanceof problem/* Failure */.HR && /couldn't find remote ref/.test(error.message)) {
                return undefined;
            }
            throw error;
        }
        return repository.commitAt(ref);
    }
    async workingTree() {
        const workspace = await this.#openWorkspace();
        if (!workspace)
            throw new problem/* Failure */.HR({ message: 'This folder is not in a Git repository.' });
        return readWorkingTree(workspace);
    }
    /** The files that the base would have once the pull request is merged. */
    merge(commits, remote) {
        const key = `${commits.base} ${commits.head} ${remote?.url}`;
        return this.#merges.get(key, async () => {
            const { base, head, mergeCommit } = commits;
            // GitHub replaces its merge commit whenever either side moves, so it may be gone.
            const ready = mergeCommit && (await this.commit(mergeCommit, remote).catch(() => undefined));
            if (ready && ready.parents.join() === [base, head].join()) {
                return { outcome: 'merged', snapshot: ready };
            }
            return this.#mergeTrees(base, head, remote);
        });
    }
    /** For commits without their files, which is all that questions of ancestry need. */
    historyMirror(remote) {
        return this.#mirror('history', remote);
    }
    /** Removes all that was fetched, and any key. Snapshots cannot be read afterwards. */
    async dispose() {
        for (const folder of this.#folders.splice(0))
            await (0,promises_.rm)(folder, { recursive: true, force: true });
    }
    #locate(id, remote) {
        return this.#commits.get(`${id} ${remote?.url}`, async () => {
            if (!COMMIT_ID.test(id))
                throw new problem/* Failure */.HR({ message: `'${id}' is not a whole commit ID.` });
            const workspace = await this.#openWorkspace();
            const local = workspace && (await readCommit(workspace, id));
            if (local)
                return { commit: local, repository: workspace };
            if (!remote)
                throw new problem/* Failure */.HR({ message: `The checkout does not have the commit ${id}.` });
            const { repository, fetch } = await this.#mirror('files', remote);
            const commit = (await readCommit(repository, id)) ??
                (await fetch(['--depth=1', id]).then(() => readCommit(repository, id)));
            if (!commit)
                throw new problem/* Failure */.HR({ message: `${id} is not a commit.` });
            return { commit, repository };
        });
    }
    async #mergeBase(base, head, remote) {
        const question = ['merge-base', '--all', '--end-of-options', base, head];
        const workspace = await this.#openWorkspace();
        // In a shallow history, git may take an older commit for the merge base.
        const isWhole = (await workspace?.ask(['rev-parse', '--is-shallow-repository'])) === 'false';
        let found = isWhole ? await workspace?.ask(question) : undefined;
        if (!found && remote) {
            const { repository, fetch } = await this.historyMirror(remote);
            await fetch([base, head]);
            found = await repository.ask(question);
        }
        if (found && COMMIT_ID.test(found))
            return found;
        throw new problem/* Failure */.HR({
            message: `The pull request and its base have ${found ? 'several latest commits' : 'no known commit'} in common.`,
            remedy: 'Merge the base into the pull request.',
        });
    }
    async #mergeTrees(base, head, remote) {
        const sides = await Promise.all([base, head].map((id) => this.#locate(id, remote)));
        const ancestor = await this.#mergeBase(base, head, remote);
        if (ancestor === base)
            return { outcome: 'merged', snapshot: await this.commit(head, remote) };
        const objects = ['rev-parse', '--path-format=absolute', '--git-path', 'objects'];
        const holders = [...sides, await this.#locate(ancestor, remote)];
        const folders = await Promise.all(holders.map(({ repository }) => repository.require(objects)));
        const scratch = await this.#create();
        await (0,promises_.writeFile)((0,external_node_path_.join)(scratch.folder, 'objects/info/alternates'), `${folders.join('\n')}\n`);
        // Each side was fetched without its history, so stand-ins give the merge its ancestor.
        const config = [['user.name', 'merge'], ['user.email', 'merge@invalid']];
        const standIn = (id, ...parent) => scratch.require(['commit-tree', '-m', id, ...parent, `${id}^{tree}`], { config });
        const root = await standIn(ancestor);
        const tips = await Promise.all([base, head].map((id) => standIn(id, '-p', root)));
        const options = ['--write-tree', '--name-only', '--no-messages', '-z'];
        const { code, stdout, stderr } = await scratch.run(['merge-tree', ...options, ...tips]);
        const [tree = '', ...paths] = stdout.toString().split('\0').filter(Boolean);
        if (code === 1 && tree)
            return { outcome: 'conflict', paths };
        const snapshot = code === 0 && (await scratch.snapshot(tree));
        if (snapshot)
            return { outcome: 'merged', snapshot };
        throw new problem/* Failure */.HR({
            message: 'git could not merge the pull request into its base.',
            detail: stderr,
            remedy: 'Merging without a checkout needs git 2.38 or later.',
        });
    }
    #mirror(holds, given) {
        return this.#mirrors.get(`${holds} ${given.url}`, async () => {
            const remote = (0,fetch/* withCredential */.ML)(given, this.options.github);
            const repository = await this.#create();
            const filter = holds === 'history' ? ['--filter=tree:0'] : [];
            // Two fetches into one repository would collide on its lock files.
            const inTurn = (0,p_limit/* default */.A)(1);
            return {
                repository,
                fetch: (args) => inTurn(() => (0,fetch/* fetchInto */.DL)(repository, remote, [...filter, ...args], this.options.config)),
            };
        });
    }
    async #create() {
        const program = await this.#program();
        const folder = await (0,promises_.mkdtemp)((0,external_node_path_.join)(this.options.tempFolder, 'git-'));
        this.#folders.push(folder);
        const repository = new git_repository/* Repository */.L(program, this.options, folder);
        await repository.require(['init', '--quiet', '--bare', '--template=']);
        return repository;
    }
    #openWorkspace() {
        return (this.#workspace ??= this.#program().then(async (program) => {
            if (!this.options.workspace)
                return undefined;
            const repository = new git_repository/* Repository */.L(program, this.options, this.options.workspace);
            const found = await repository.ask(['rev-parse', '--git-dir']).catch(() => undefined);
            return found ? repository : undefined;
        }));
    }
    async #program() {
        const program = await (0,programs/* findProgram */.Kp)('git', this.options.path);
        if (program)
            return program;
        throw new problem/* Failure */.HR({ message: 'git is not on PATH.', remedy: 'Install git on the runner.' });
    }
}
async function readCommit(repository, id) {
    // The raw object names its parents even where a shallow history hides them.
    const [text, snapshot] = await Promise.all([
        repository.ask(['cat-file', 'commit', id]),
        repository.snapshot(id),
    ]);
    if (text === undefined || !snapshot)
        return undefined;
    const [header = '', message = ''] = text.split('\n\n');
    const parents = header.match(/(?<=^parent )\w+$/gm) ?? [];
    return { ...snapshot, id, parents, subject: message.trim().replace(/\s*\n\s*/g, ' ') };
}


/***/ }),

/***/ 6626:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Kp: () => (/* binding */ findProgram),
/* harmony export */   mB: () => (/* binding */ runProgram),
/* harmony export */   pg: () => (/* binding */ MEGABYTE)
/* harmony export */ });
/* harmony import */ var node_child_process__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1421);
/* harmony import */ var node_child_process__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_child_process__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(3024);
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_1___default = /*#__PURE__*/__webpack_require__.n(node_fs__WEBPACK_IMPORTED_MODULE_1__);
/* harmony import */ var node_fs_promises__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(1455);
/* harmony import */ var node_fs_promises__WEBPACK_IMPORTED_MODULE_2___default = /*#__PURE__*/__webpack_require__.n(node_fs_promises__WEBPACK_IMPORTED_MODULE_2__);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(6760);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_3___default = /*#__PURE__*/__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_3__);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(652);
/* harmony import */ var _core_clock_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(2257);






const MEGABYTE = 1024 * 1024;
/** Relative entries of PATH are skipped: they could name a program in the checkout. */
async function findProgram(name, path) {
    const file = process.platform === 'win32' ? `${name}.exe` : name;
    for (const folder of path.split(node_path__WEBPACK_IMPORTED_MODULE_3__.delimiter).filter(node_path__WEBPACK_IMPORTED_MODULE_3__.isAbsolute)) {
        try {
            await (0,node_fs_promises__WEBPACK_IMPORTED_MODULE_2__.access)((0,node_path__WEBPACK_IMPORTED_MODULE_3__.join)(folder, file), node_fs__WEBPACK_IMPORTED_MODULE_1__.constants.X_OK);
            return (0,node_path__WEBPACK_IMPORTED_MODULE_3__.join)(folder, file);
        }
        catch {
            continue;
        }
    }
    return undefined;
}
/** Throws a Failure if the program cannot start, is killed, or passes a limit. */
async function runProgram(clock, invocation) {
    let isTimedOut = false;
    try {
        return await clock.limit(invocation.maxMs, (signal) => {
            signal.addEventListener('abort', () => (isTimedOut = true));
            return exitOf(invocation, signal);
        });
    }
    catch (error) {
        if (error instanceof _core_problem_js__WEBPACK_IMPORTED_MODULE_4__/* .Cancelled */ .cJ || !isTimedOut)
            throw error;
        const limit = (0,_core_clock_js__WEBPACK_IMPORTED_MODULE_5__/* .formatDuration */ .a3)(invocation.maxMs);
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_4__/* .Failure */ .HR({ message: `${(0,node_path__WEBPACK_IMPORTED_MODULE_3__.basename)(invocation.program)} did not end within ${limit}.` });
    }
}
function exitOf(invocation, signal) {
    const { program, args, cwd, env, input, maxBytes } = invocation;
    return new Promise((resolve, reject) => {
        const child = (0,node_child_process__WEBPACK_IMPORTED_MODULE_0__.spawn)(program, args, { cwd, env, signal, killSignal: 'SIGKILL' });
        const fail = (what) => {
            child.kill('SIGKILL');
            // A helper that the program started may outlive it, and would hold the pipes open.
            child.stdout.destroy();
            child.stderr.destroy();
            reject(new _core_problem_js__WEBPACK_IMPORTED_MODULE_4__/* .Failure */ .HR({ message: `${(0,node_path__WEBPACK_IMPORTED_MODULE_3__.basename)(program)} ${what}.` }));
        };
        const printed = { stdout: [], stderr: [] };
        let size = 0;
        for (const stream of ['stdout', 'stderr']) {
            child[stream].on('data', (chunk) => {
                size += chunk.length;
                if (size > maxBytes)
                    fail(`printed more than ${maxBytes / MEGABYTE} MB`);
                else
                    printed[stream].push(chunk);
            });
        }
        child.on('error', (error) => fail(`could not be run: ${error.message}`));
        child.on('close', (code, killedBy) => {
            if (code === null)
                return fail(`was ended by ${killedBy}`);
            const stderr = Buffer.concat(printed.stderr).toString().trim();
            resolve({ code, stdout: Buffer.concat(printed.stdout), stderr });
        });
        // A program that ends without reading its input says why in its exit code.
        child.stdin.on('error', () => { }).end(input);
    });
}


/***/ }),

/***/ 115:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   L: () => (/* binding */ Repository)
/* harmony export */ });
/* harmony import */ var node_os__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8161);
/* harmony import */ var node_os__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_os__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var _core_clock_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2257);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(652);
/* harmony import */ var _cache_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(1630);
/* harmony import */ var _programs_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(6626);
/* harmony import */ var _snapshot_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(5215);






const MAX_GIT_MS = 2 * _core_clock_js__WEBPACK_IMPORTED_MODULE_1__/* .MINUTE */ .pY;
const MAX_GIT_BYTES = 256 * _programs_js__WEBPACK_IMPORTED_MODULE_4__/* .MEGABYTE */ .pg;
const BASE_CONFIG = [
    // Only a fetch allows a protocol, so a partial clone never downloads into the workspace.
    ['protocol.allow', 'never'],
    // In a container job, the workspace belongs to another user.
    ['safe.directory', '*'],
    ['core.fsmonitor', 'false'],
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
];
const TYPES = { '120000': 'link', '160000': 'submodule' };
/** A Git repository on this machine. */
class Repository {
    program;
    settings;
    folder;
    #blobs = new _cache_js__WEBPACK_IMPORTED_MODULE_3__/* .Memo */ .lD();
    #batch;
    constructor(program, settings, folder) {
        this.program = program;
        this.settings = settings;
        this.folder = folder;
    }
    /** Configuration travels in the environment, so that no secret is on a command line. */
    run(args, { input, config = [], env } = {}) {
        const pairs = [...BASE_CONFIG, ...config];
        const numbered = pairs.flatMap(([key, value], index) => [
            [`GIT_CONFIG_KEY_${index}`, key],
            [`GIT_CONFIG_VALUE_${index}`, value],
        ]);
        return (0,_programs_js__WEBPACK_IMPORTED_MODULE_4__/* .runProgram */ .mB)(this.settings.clock, {
            program: this.program,
            args,
            input,
            cwd: this.folder,
            env: {
                ...this.settings.env,
                PATH: this.settings.path,
                LC_ALL: 'C',
                GIT_CONFIG_GLOBAL: process.platform === 'win32' ? 'NUL' : node_os__WEBPACK_IMPORTED_MODULE_0__.devNull,
                GIT_CONFIG_NOSYSTEM: '1',
                GIT_TERMINAL_PROMPT: '0',
                GIT_OPTIONAL_LOCKS: '0',
                GIT_NO_LAZY_FETCH: '1',
                GIT_NO_REPLACE_OBJECTS: '1',
                GIT_CONFIG_COUNT: String(pairs.length),
                ...Object.fromEntries(numbered),
                ...env,
            },
            maxMs: MAX_GIT_MS,
            maxBytes: MAX_GIT_BYTES,
        });
    }
    /** What git prints, or undefined if it refuses. */
    async ask(args, call) {
        const { code, stdout } = await this.run(args, call);
        return code === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
    }
    async require(args, call) {
        const { code, stdout, stderr } = await this.run(args, call);
        if (code !== 0)
            throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({ message: `git ${args[0]} failed: ${stderr}` });
        return stdout.toString().replace(/\n$/, '');
    }
    commitAt(revision) {
        return this.ask(['rev-parse', '--verify', '-q', '--end-of-options', `${revision}^{commit}`]);
    }
    /** Undefined unless the commit or tree is here with every one of its files. */
    async snapshot(id) {
        const listing = await this.ask(['ls-tree', '-r', '-l', '-z', '--full-tree', id]);
        if (listing === undefined)
            return undefined;
        const entries = new Map();
        for (const line of listing.split('\0').filter(Boolean)) {
            const tab = line.indexOf('\t');
            const [mode = '', , blob = '', size] = line.slice(0, tab).split(/ +/);
            if (size === 'BAD')
                return undefined;
            const path = line.slice(tab + 1);
            const entry = { type: TYPES[mode] ?? 'file', id: blob, size: Number(size) || 0 };
            if ((0,_snapshot_js__WEBPACK_IMPORTED_MODULE_5__/* .isSafePath */ .p)(path))
                entries.set(path, entry);
        }
        return {
            entries,
            read: async (path) => {
                const entry = entries.get(path);
                if (entry?.type !== 'file')
                    throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({ message: `${path} is not a file.` });
                return this.#blobs.get(entry.id, () => this.#readBlob(entry.id));
            },
        };
    }
    /** The reads of one turn of the event loop share one git process. */
    async #readBlob(id) {
        if (!this.#batch) {
            const ids = [];
            const blobs = new Promise(setImmediate).then(() => {
                this.#batch = undefined;
                return this.#readBlobs(ids);
            });
            this.#batch = { ids, blobs };
        }
        this.#batch.ids.push(id);
        const blob = (await this.#batch.blobs).get(id);
        if (!blob)
            throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({ message: `git could not read the object ${id}.` });
        return blob;
    }
    async #readBlobs(ids) {
        const { stdout } = await this.run(['cat-file', '--batch'], { input: `${ids.join('\n')}\n` });
        const blobs = new Map();
        let offset = 0;
        for (const id of ids) {
            const start = stdout.indexOf('\n', offset) + 1;
            const [, type, size] = stdout.toString('utf8', offset, start).split(' ');
            const end = start + Number(size);
            if (type !== 'blob' || end >= stdout.length)
                break;
            blobs.set(id, stdout.subarray(start, end));
            offset = end + 1;
        }
        return blobs;
    }
}


/***/ }),

/***/ 5215:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   p: () => (/* binding */ isSafePath)
/* harmony export */ });
/** A hand-made commit can hold names such as `..`, which git itself would refuse to check out. */
function isSafePath(path) {
    return path.split(/[/\\]/).every((name) => !/^(\.{0,2}|\.git)$/i.test(name));
}


/***/ })

};
