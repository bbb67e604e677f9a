export const id = 747;
export const ids = [747];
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

/***/ 1747:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   createGitHistory: () => (/* binding */ createGitHistory)
/* harmony export */ });
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(652);
/* harmony import */ var _cache_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(1630);
/* harmony import */ var _fetch_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(8855);



const BRANCHES_AND_TAGS = ['--prune', '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'];
/**
 * The history of repositories on any Git host, each named `host/path`. Only `remotes` are asked.
 * A commit is known if a branch or a tag leads to it, as it must for Flux to fetch it.
 */
function createGitHistory(git, clock, remotes) {
    const byAddress = new Map(remotes.map((remote) => [addressOrNone(remote.url), remote]));
    const fetches = (0,_cache_js__WEBPACK_IMPORTED_MODULE_1__/* .cache */ .PP)(clock, () => false);
    /** A commit that is already here never changes. Anything else needs a recent fetch. */
    async function lookUp(address, revision) {
        const remote = byAddress.get(address);
        if (!remote)
            throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .Failure */ .HR({ message: `${address} is not a source of this step.` });
        const { repository, fetch } = await git.historyMirror(remote);
        const known = /^[0-9a-f]{40}$/.test(revision) && (await repository.commitAt(revision));
        if (known)
            return { repository, commit: known };
        await fetches(address, () => fetch(BRANCHES_AND_TAGS));
        const isName = /^(refs\/[^\s:^~]+|[0-9a-f]{4,40})$/i.test(revision) && !revision.includes('@{');
        return { repository, commit: isName ? await repository.commitAt(revision) : undefined };
    }
    /** How many commits lead to `to` and not to `from`. */
    async function count(address, from, to) {
        const [start, end] = [await lookUp(address, from), await lookUp(address, to)];
        if (!start.commit || !end.commit)
            return undefined;
        const range = `${start.commit}..${end.commit}`;
        return Number(await end.repository.require(['rev-list', '--count', range]));
    }
    return {
        repositoryAt(url) {
            const address = addressOrNone(url);
            return byAddress.has(address) ? address : undefined;
        },
        contains: async (address, head, commit) => (await count(address, head, commit)) === 0,
        resolve: async (address, ref) => (await lookUp(address, ref)).commit,
        commitsBehind: (address, head, commit) => count(address, commit, head),
    };
}
function addressOrNone(url) {
    try {
        return (0,_fetch_js__WEBPACK_IMPORTED_MODULE_2__/* .addressOf */ .ci)(url);
    }
    catch {
        return undefined;
    }
}


/***/ })

};
