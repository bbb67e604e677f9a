export const id = 649;
export const ids = [649,747];
export const modules = {

/***/ 8411:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  commandLine: () => (/* binding */ commandLine)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./src/commands/run.ts + 24 modules
var run = __webpack_require__(5597);
// EXTERNAL MODULE: ./src/commands/table.ts + 1 modules
var table = __webpack_require__(6641);
// EXTERNAL MODULE: ./src/config/problems.ts + 1 modules
var config_problems = __webpack_require__(8974);
// EXTERNAL MODULE: ./src/core/clock.ts
var clock = __webpack_require__(2257);
// EXTERNAL MODULE: ./src/core/problem.ts
var core_problem = __webpack_require__(652);
// EXTERNAL MODULE: ./src/core/redactor.ts
var redactor = __webpack_require__(5155);
// EXTERNAL MODULE: ./src/core/report.ts
var core_report = __webpack_require__(8557);
// EXTERNAL MODULE: ./src/core/status.ts
var core_status = __webpack_require__(5009);
// EXTERNAL MODULE: ./src/hosts/files.ts
var files = __webpack_require__(6048);
// EXTERNAL MODULE: ./src/hosts/log.ts
var log = __webpack_require__(6365);
// EXTERNAL MODULE: external "node:querystring"
var external_node_querystring_ = __webpack_require__(1792);
// EXTERNAL MODULE: ./src/core/git-url.ts
var git_url = __webpack_require__(9675);
;// CONCATENATED MODULE: ./src/hosts/terminal/checkout.ts


/** Azure Repos has other hosts and paths for SSH. */
const AZURE_REPOS_HOST = /^(ssh\.dev\.azure\.com|vs-ssh\.visualstudio\.com)$/;
const AZURE_REPOS_PATH = /^v3\/([^/]+\/[^/]+)\/([^/]+)$/;
/** Without any credential. A path on this machine has no address. */
function webAddressOf(url) {
    const isWeb = /^https?:/i.test(url);
    if (isWeb ? !URL.canParse(url) : !/^(ssh:\/\/|[^/\\:]{2,}:(?![/:]))/.test(url))
        return undefined;
    const web = isWeb ? new URL(url) : undefined;
    const { host = '', path = '' } = (0,git_url/* parseGitUrl */.RA)(web ? web.origin + web.pathname : url) ?? {};
    if (!path || `${host}${path}`.includes('@'))
        return undefined;
    if (AZURE_REPOS_HOST.test(host)) {
        const repository = path.replace(AZURE_REPOS_PATH, '$1/_git/$2');
        return { serverUrl: 'https://dev.azure.com', repository };
    }
    return { serverUrl: web?.origin ?? `https://${host.replace(/^ssh\./, '')}`, repository: path };
}
function urlOf({ serverUrl, repository }) {
    return `${serverUrl}/${repository}`;
}
/** The checkout that the current folder is in, if it has a commit. */
async function readCheckout(git, env, redactor, log) {
    if (!(await git.program().catch(() => undefined)))
        return undefined;
    const head = await git.run(['rev-parse', '--verify', '--quiet', 'HEAD']);
    if (head.code !== 0) {
        // Such as a checkout that belongs to another user, as it may in a container.
        const isRefusal = head.stderr !== '' && !head.stderr.includes('not a git repository');
        if (isRefusal)
            log.warn({ message: `git does not read this checkout. ${head.stderr}` });
        return undefined;
    }
    const commit = head.stdout.toString().trim();
    const [ref, remotes, edits] = await Promise.all([
        git.ask('symbolic-ref', '--quiet', 'HEAD'),
        git.ask('remote').then((names) => names?.split('\n') ?? []),
        git.ask('status', '--porcelain'),
    ]);
    const ownRef = ref ?? pipelineRef(env, commit) ?? '';
    const branch = /^refs\/heads\/(.+)/.exec(ownRef)?.[1];
    const tracked = branch && (await git.ask('config', `branch.${branch}.remote`));
    const remote = remotes.length === 1
        ? remotes[0]
        : [tracked, 'origin'].find((one) => remotes.includes(one ?? ''));
    const remoteHead = `refs/remotes/${remote}/HEAD`;
    const [remoteUrl, defaultRef] = await Promise.all([
        git.ask('config', `remote.${remote}.url`),
        git.ask('symbolic-ref', '--quiet', remoteHead),
    ]);
    const password = URL.parse(remoteUrl ?? '')?.password;
    if (password)
        redactor.protect((0,external_node_querystring_.unescape)(password));
    const address = webAddressOf(remoteUrl ?? '');
    return {
        remoteUrl: address && remoteUrl,
        hasEdits: edits !== undefined,
        context: {
            ...(address ?? { serverUrl: '', repository: '' }),
            ...{ isLocal: true, commit, branch },
            tag: /^refs\/tags\/(.+)/.exec(ownRef)?.[1],
            defaultBranch: defaultRef?.replace(`refs/remotes/${remote}/`, '') ?? env.CI_DEFAULT_BRANCH,
            // Only GitHub could tell these.
            ...{ apiUrl: '', repositoryId: '', isPrivate: false, eventName: '', runUrl: '' },
        },
    };
}
/** Azure Pipelines and GitLab check out a bare commit, and name its ref in variables. */
function pipelineRef(env, commit) {
    if (env.BUILD_SOURCEVERSION === commit)
        return env.BUILD_SOURCEBRANCH;
    if (env.CI_COMMIT_SHA !== commit)
        return undefined;
    return env.CI_COMMIT_TAG
        ? `refs/tags/${env.CI_COMMIT_TAG}`
        : `refs/heads/${env.CI_COMMIT_REF_NAME}`;
}
/** Only `check` can do without a remote. It compares with the last commit that is known to be pushed. */
async function contextFor(command, { context, remoteUrl }, git) {
    if (command !== 'check')
        return remoteUrl ? context : undefined;
    const pushed = (await git.ask('merge-base', 'HEAD', '@{upstream}')) ??
        (await git.ask('merge-base', 'HEAD', 'refs/remotes/origin/HEAD'));
    return { ...context, commitBeforePush: pushed ?? context.commit };
}

// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(7975);
// EXTERNAL MODULE: ./src/commands/inputs/table.ts
var inputs_table = __webpack_require__(542);
// EXTERNAL MODULE: ./src/config/validation/schemas.ts
var schemas = __webpack_require__(4764);
;// CONCATENATED MODULE: ./src/hosts/terminal/flags.ts





/** These work on GitHub's events and pull requests. */
const GITHUB_COMMANDS = ['auto', 'preview', 'sweep'];
const GITHUB_INPUTS = [
    'audience',
    'github-token',
    'comment',
    'pull-request',
    'preview-url',
    'preview-label',
    'max-previews',
    'preview-ttl',
];
const NEEDS_GITHUB = 'Is only for the GitHub Action.';
const TERMINAL_COMMANDS = Object.keys(table/* COMMANDS */.Lo).filter((name) => !GITHUB_COMMANDS.includes(name));
const TERMINAL_INPUTS = inputs_table/* INPUT_NAMES */.Qh.filter((name) => name !== 'command' && !GITHUB_INPUTS.includes(name));
/** The flags that are not inputs of the action. */
const OWN_FLAGS = {
    yes: { short: 'y', description: 'Write without showing the plan and asking first.' },
    json: { description: 'Print the result as JSON, and nothing else, on stdout.' },
    verbose: { description: 'Log every request, and every cluster of a large fleet.' },
    'export-file': {
        fileOf: ['export'],
        description: 'Where to write the config file, `azure-gitops.yml` by default. For a fleet a new folder, `azure-gitops` by default. Nothing is overwritten.',
    },
    'manifests-file': {
        fileOf: ['check', 'plan', 'apply', 'rollback'],
        description: 'Where to write the rendered YAML. Nothing is overwritten.',
    },
    help: { short: 'h', description: "Show this text, or after a command that command's flags." },
    version: { description: 'Show the version.' },
};
/** Their values are checked with the resource that they describe, so their rows have no schema. */
const FLAT_SWITCHES = ['suspend', 'prune', 'extension-auto-upgrade'];
/** Whether the flag alone means `true`. */
function isSwitch(name) {
    if (Object.hasOwn(OWN_FLAGS, name))
        return !OWN_FLAGS[name]?.fileOf;
    return FLAT_SWITCHES.includes(name) || inputs_table/* INPUTS */.mc[name]?.schema === schemas/* flag */.Jt;
}
/** A secret's own flag is refused. This one names a file that holds it. */
function flagOf(name) {
    return inputs_table/* INPUTS */.mc[name].isSecret ? `${name}-file` : name;
}
function variableOf(secret) {
    const prefix = secret === 'client-secret' ? 'AZURE_' : 'AZURE_GITOPS_';
    return prefix + secret.toUpperCase().replaceAll('-', '_');
}
const FLAGS = [...TERMINAL_INPUTS.map(flagOf), ...Object.keys(OWN_FLAGS)];
/** What people who know az, kubectl or Terraform may type. */
const HINTS = new Map([
    ['dry-run', 'To write nothing, use `azure-gitops plan`.'],
    ['command', 'The command is the first word, as in `azure-gitops plan`.'],
    ['output', 'Use --json, or with `export` --export-file.'],
    ['auto-approve', 'Use --yes.'],
    ['timeout', 'Use --deadline or --reconciliation-wait-duration.'],
    ['no-wait', 'Use --wait-for-reconciliation false.'],
    ['g', 'Use --resource-group.'],
    ['c', 'Use --cluster-name.'],
    ['n', 'Use --name.'],
    ['o', 'Use --json.'],
]);
/** A message names flags only. Any other word may be a secret that was typed in the wrong place. */
function readArguments(args, problems) {
    const options = Object.fromEntries(FLAGS.map((name) => {
        const type = isSwitch(name) ? 'boolean' : 'string';
        const short = OWN_FLAGS[name]?.short;
        return [name, short ? { type, short } : { type }];
    }));
    const { tokens } = (0,external_node_util_.parseArgs)({ args: [...args], options, strict: false, tokens: true });
    const flags = new Map();
    let typedCommand;
    let previous = 'the command';
    for (let token = tokens.shift(); token; token = tokens.shift()) {
        if (token.kind === 'option-terminator')
            continue;
        if (token.kind === 'positional') {
            if (typedCommand === undefined)
                typedCommand = token.value;
            else
                problems.add(`After ${previous}`, 'A word has no flag. Quote a value that has spaces.');
            continue;
        }
        const { name, rawName, inlineValue } = token;
        const next = tokens[0]?.kind === 'positional' ? tokens[0].value : undefined;
        if (!FLAGS.includes(name)) {
            refuse(name, rawName, problems);
            // What follows may be its value, in any number of words.
            break;
        }
        previous = `--${name}`;
        let { value } = token;
        if (isSwitch(name) && value === undefined) {
            const isItsValue = next !== undefined && schemas/* flag */.Jt.safeParse(next).success;
            value = isItsValue ? next : 'true';
            if (isItsValue)
                tokens.shift();
        }
        if (value === undefined || (!inlineValue && /^--[a-z]/.test(value))) {
            problems.add(previous, 'Needs a value.');
            break;
        }
        const earlier = flags.get(name);
        if (earlier !== undefined && !isRepeatable(name))
            problems.add(previous, 'Is given twice.');
        flags.set(name, earlier === undefined ? value : `${earlier}\n${value}`);
    }
    const command = TERMINAL_COMMANDS.find((name) => name === typedCommand);
    if (typedCommand !== undefined && !command)
        refuseCommand(typedCommand, problems);
    checkOwnFlags(flags, command, problems);
    return { command, flags };
}
function isRepeatable(name) {
    const { form } = inputs_table/* INPUTS */.mc[name] ?? {};
    return form !== undefined && form !== 'yaml';
}
function refuse(name, rawName, problems) {
    if (GITHUB_INPUTS.includes(name))
        return problems.add(rawName, NEEDS_GITHUB);
    const secret = TERMINAL_INPUTS.find((input) => input === name);
    if (secret) {
        return problems.add(rawName, `A secret is never taken from a flag, which other users and the shell's history can see. Set ${variableOf(secret)}, or give --${flagOf(secret)}.`);
    }
    const match = (0,config_problems/* closest */.kp)(name, FLAGS);
    const hint = HINTS.get(name) ?? (match ? `Did you mean --${match}?` : 'See --help.');
    problems.add(/^[\w-]{1,50}$/.test(rawName) ? rawName : 'An argument', `Unknown flag. ${hint}`);
}
function refuseCommand(typed, problems) {
    if (GITHUB_COMMANDS.includes(typed))
        return problems.add(`azure-gitops ${typed}`, NEEDS_GITHUB);
    const match = (0,config_problems/* closest */.kp)(typed, TERMINAL_COMMANDS);
    const hint = match ? `Did you mean ${match}?` : `Give one of ${TERMINAL_COMMANDS.join(', ')}.`;
    problems.add('Unknown command', hint);
}
function checkOwnFlags(flags, command, problems) {
    for (const [name, { fileOf }] of Object.entries(OWN_FLAGS)) {
        if (!flags.has(name))
            continue;
        if (!fileOf && !schemas/* flag */.Jt.safeParse(flags.get(name)).success) {
            problems.add(`--${name}`, 'Must be true or false.');
        }
        else if (command && fileOf && !fileOf.includes(command)) {
            problems.add(`--${name}`, `Is only for ${fileOf.join(', ')}.`);
        }
    }
}
function isOn({ flags }, name) {
    return schemas/* flag */.Jt.safeParse(flags.get(name)).data === true;
}

// EXTERNAL MODULE: ./src/report/entries.ts
var entries = __webpack_require__(8682);
// EXTERNAL MODULE: ./node_modules/yaml/dist/index.js
var dist = __webpack_require__(8815);
;// CONCATENATED MODULE: ./src/hosts/action-yml.ts

function readAction(actionYaml) {
    const action = (0,dist/* parse */.qg)(actionYaml);
    const [, inputs = '', outputs = ''] = actionYaml.split(/^(?:inputs|outputs):$/m);
    return { inputs: entriesOf(inputs, action.inputs), outputs: entriesOf(outputs, action.outputs) };
}
function entriesOf(block, described) {
    return block.split(/^ {2}# /m).flatMap((text) => {
        const [section = ''] = text.split('\n', 1);
        return Array.from(text.matchAll(/^ {2}([\w-]+):$/gm), ([, name = '']) => ({
            name,
            section,
            description: '',
            ...described[name],
        }));
    });
}

;// CONCATENATED MODULE: ./src/hosts/terminal/wording.ts


// The core words its messages for a workflow. These are the same messages for a command line.
const NAMES = TERMINAL_INPUTS.join('|');
/** `name` or `name: value`, in backticks. */
const QUOTED_INPUT = new RegExp(`\`(${NAMES})(?:: ([^\`]+))?\``, 'g');
/** A name of several words is an input wherever it stands alone. */
const BARE_INPUT = new RegExp(`(?<=^| )(${TERMINAL_INPUTS.filter((name) => name.includes('-')).join('|')})(?=[.,:]?(\\s|$))`, 'g');
const LISTED_INPUT = new RegExp(`^- (${NAMES}): `, 'gm');
const PHRASES = [
    [/`command: (\w+)`/g, '`azure-gitops $1`'],
    [/\bfor command: (\w+)/g, 'for azure-gitops $1'],
    [/\bGive name for/, 'Give --name for'],
    [/\bor a config that holds/, 'or a --config-file that holds'],
    [/, clusters or /, ', --clusters or '],
    [/the workspace, and actions\/checkout must run first/, 'the current folder'],
    [/\bGitHub (says|cannot say)\b/, 'git $1'],
    [/, or a `github-token` that can read/, ', or let git read'],
    [/^Set client-id and tenant-id.* azure\/login .*/, 'Run `az login`, or set AZURE_CLIENT_ID.'],
];
function asFlag(name) {
    return `--${flagOf(name)}`;
}
/** For text that the product wrote. */
function withFlags(text) {
    return PHRASES.reduce((changed, [phrase, other]) => changed.replace(phrase, other), text)
        .replace(QUOTED_INPUT, (_, name, value) => {
        const word = value && /^[^'].*[ <>|]/.test(value) ? `'${value}'` : value;
        return `\`${[asFlag(name), word].filter(Boolean).join(' ')}\``;
    })
        .replace(LISTED_INPUT, (_, name) => `- ${asFlag(name)}: `)
        .replace(BARE_INPUT, asFlag);
}
/** The indented lines of the log are diffs and Flux's own words, and stay as they are. */
function logWithFlags(text) {
    return text.replace(/^(?!(\[\S+\] )? ).*/, withFlags);
}
/** A message with an origin is a service's own words, and stays as it is. */
function problemWithFlags(problem) {
    const { object = '', message, remedy, origin } = problem;
    return {
        ...problem,
        object: Object.hasOwn(inputs_table/* INPUTS */.mc, object) && object !== 'command' ? asFlag(object) : problem.object,
        message: origin ? message : withFlags(message),
        remedy: remedy && withFlags(remedy),
    };
}
/** A copy of a Report, or of a part of one, in which problems and notes name flags. */
function reportWithFlags(value) {
    if (Array.isArray(value))
        return value.map(reportWithFlags);
    if (typeof value !== 'object' || value === null)
        return value;
    const entries = Object.entries(value).map(([key, part]) => {
        if (key === 'problem')
            return [key, part && problemWithFlags(part)];
        if (key === 'notes')
            return [key, part.map(withFlags)];
        return [key, ['clusters', 'resources'].includes(key) ? reportWithFlags(part) : part];
    });
    return Object.fromEntries(entries);
}

;// CONCATENATED MODULE: ./src/hosts/terminal/help.ts








const MAX_WIDTH = 100;
const INDENT = '      ';
const SIGN_IN = 'It signs in with the session of `az login`. With AZURE_CLIENT_ID and AZURE_TENANT_ID it signs in as that application, by AZURE_CLIENT_SECRET or AZURE_FEDERATED_TOKEN_FILE.';
const CHECKOUT = 'The repository and the commit are those of the checkout. Outside one, give --url and --commit.';
/** The sentences of action.yml that hold only in a workflow. */
const ONLY_IN_WORKFLOWS = /OIDC|azure\/login|job's own token|(With|For) `(auto|preview|sweep)`|pull request's base/;
const AZURE = ['client-id', 'tenant-id', 'subscription-id', 'client-secret', 'cloud'];
const CLUSTERS = [
    ...AZURE,
    'arm-endpoint',
    'authority-host',
    'One cluster',
    'clusters',
    'cluster-tags',
    'max-parallel',
];
const help_NAMES = [...CLUSTERS, 'name', 'config', 'config-file', 'variables', 'only', 'skip-offline'];
const ROLLOUT = [...help_NAMES, 'Waiting', 'Fleets'];
/** The sections and inputs that a command reads, if not all. It accepts others, to no effect. */
const READS = {
    wait: [...help_NAMES, 'extension-name', 'branch', 'tag', 'commit', 'Waiting'],
    delete: [
        ...help_NAMES,
        'Sign-in',
        'extension-name',
        'allow-destroy',
        'force-delete',
        'deadline',
        'Fleets',
    ],
    suspend: help_NAMES,
    resume: ROLLOUT,
    rollback: [...ROLLOUT, 'commit', 'hold', 'check-manifests', 'allow-destroy'],
    list: CLUSTERS,
    check: ['A Flux configuration', 'Many resources', 'Checking manifests', 'allow-destroy'],
    status: [...help_NAMES, 'fail-on-unhealthy'],
    export: CLUSTERS,
};
function versionOf(packageFolder) {
    const text = (0,external_node_fs_.readFileSync)((0,external_node_path_.join)(packageFolder, 'package.json'), 'utf8');
    return JSON.parse(text).version;
}
/** The descriptions are those of action.yml. Without a command, it lists the commands. */
function helpText(packageFolder, command, look) {
    const { inputs } = readAction((0,external_node_fs_.readFileSync)((0,external_node_path_.join)(packageFolder, 'action.yml'), 'utf8'));
    const sentences = sentencesOf(inputs.find(({ name }) => name === 'command')?.description ?? '');
    const about = (name) => sentences.find((one) => new RegExp(`^(\`\\w+\` and )?\`${name}\``).test(one)) ?? '';
    const summary = (name) => about(name).replace(' (the default)', '').replace('`commit`', '--commit');
    const width = Math.min(look.width, MAX_WIDTH);
    const title = (text) => look.paint('bold', text);
    const prose = (text, indent = '') => look.wrap(text.replaceAll('`', ''), width - indent.length).replace(/^/gm, indent);
    const entry = (usage, text) => `  ${look.paint('cyan', usage)}\n${prose(text, INDENT)}`;
    const own = Object.entries(OWN_FLAGS)
        .filter(([name, { fileOf }]) => {
        if (fileOf)
            return command && fileOf.includes(command);
        return name !== 'yes' || !command || (0,table/* writes */.D3)(command);
    })
        .map(([name, { short, description }]) => entry(`${short ? `-${short}, ` : ''}${usageOf(name)}`, description));
    const shown = command ? inputs.filter((input) => isFor(command, input)) : [];
    const sections = (0,entries/* groupBy */.$z)(shown, ({ section }) => section).map((group) => [
        title(group[0].section),
        ...group.map((input) => entry(usageOf(flagOf(input.name)), describe(input))),
    ]);
    const commands = [...new Set(TERMINAL_COMMANDS.map(summary))].map((text) => prose(text, '  '));
    const { needsNoAzure } = command ? table/* COMMANDS */.Lo[command] : {};
    const parts = [
        [`${title('Usage:')} azure-gitops ${command ?? '<command>'} [--<input> <value>]...`],
        command ? [prose(summary(command))] : [title('Commands'), ...commands],
        [prose(needsNoAzure ? CHECKOUT : `${SIGN_IN} ${CHECKOUT}`)],
        ...sections,
        [title('The command line'), ...own],
    ];
    return parts.flatMap((lines) => lines.join('\n') || []).join('\n\n');
}
function sentencesOf(text) {
    return text.split(/(?<=\.) (?=[A-Z`])/);
}
function usageOf(flag) {
    if (isSwitch(flag))
        return Object.hasOwn(OWN_FLAGS, flag) ? `--${flag}` : `--${flag} [true|false]`;
    return `--${flag} ${flag.endsWith('-file') ? '<path>' : '<value>'}`;
}
function describe({ name, description }) {
    const input = name;
    const text = sentencesOf(description).filter((sentence) => !ONLY_IN_WORKFLOWS.test(sentence));
    if (input === 'client-secret')
        text.splice(0, Infinity, "The application's secret.");
    if (inputs_table/* INPUTS */.mc[input].isSecret)
        text.push(`Without this file, it is read from ${variableOf(input)}.`);
    if (input === 'base')
        text.push('By default the last commit of this branch that is pushed.');
    return withFlags(text.join(' ').replace('the workspace', 'the current folder'));
}
function isFor(command, { name, section }) {
    const { takes } = table/* COMMANDS */.Lo[command];
    const isRefused = Object.hasOwn(table/* COMMAND_INPUTS */.GP, name) && !takes.some((taken) => taken === name);
    const isRead = READS[command]?.some((part) => part === name || part === section) ?? true;
    return isRead && !isRefused && TERMINAL_INPUTS.includes(name);
}

// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: ./src/services/cache.ts
var cache = __webpack_require__(1630);
// EXTERNAL MODULE: ./src/services/git/fetch.ts
var fetch = __webpack_require__(8855);
// EXTERNAL MODULE: ./src/services/git/history.ts
var git_history = __webpack_require__(1747);
// EXTERNAL MODULE: ./src/services/git/repository.ts
var git_repository = __webpack_require__(115);
;// CONCATENATED MODULE: ./src/hosts/terminal/history.ts









/** The settings with which git reaches a remote. A pipeline keeps its token in one of them. */
const ACCESS_SETTINGS = '^(http\\.|credential\\.|url\\.|core\\.sshcommand$)';
/**
 * History from the remotes themselves, on any Git host, read with the user's own access. The
 * checkout's refs would not do: they may be shallow or out of date, and hold unpushed commits.
 */
function remoteHistory(git, checkout, tempFolder) {
    const own = checkout?.remoteUrl ? { ...checkout.context, url: checkout.remoteUrl } : undefined;
    const urls = new Map(own ? [[own.repository, own.url]] : []);
    const histories = new cache/* Memo */.lD();
    function repositoryAt(url) {
        const address = webAddressOf(url);
        if (!address)
            return undefined;
        if (own && (0,git_url/* isSameRepository */.ve)(urlOf(address), urlOf(own)))
            return own.repository;
        if (!urls.has(urlOf(address)))
            urls.set(urlOf(address), url);
        return urlOf(address);
    }
    /** Each repository has a history of its own, in which it goes by another name. */
    function historyOf(repository) {
        const url = urls.get(repository) ?? '';
        const history = histories.get(repository, () => {
            const historyMirror = (0,cache/* lazy */.RZ)(() => createMirror(git, url, url === own?.url, tempFolder));
            return (0,git_history.createGitHistory)({ historyMirror }, git.clock, [{ url }]);
        });
        return [history, history.repositoryAt(url) ?? repository];
    }
    const remotes = {
        repositoryAt,
        contains(repository, head, commit) {
            const [history, name] = historyOf(repository);
            return history.contains(name, head, commit);
        },
        commitsBehind(repository, head, commit) {
            const [history, name] = historyOf(repository);
            return history.commitsBehind(name, head, commit);
        },
        resolve(repository, ref) {
            const [history, name] = historyOf(repository);
            return history.resolve(name, ref);
        },
        async requireCommit(url, commit, branch) {
            const repository = repositoryAt(url) ?? '';
            const isThere = branch
                ? await remotes.contains(repository, `refs/heads/${branch}`, commit)
                : await remotes.resolve(repository, commit);
            if (isThere)
                return;
            throw new core_problem/* Failure */.HR({
                message: `${url} does not have the commit ${commit.slice(0, 7)}${branch ? ` on the branch ${branch}` : ''}, so Flux could not fetch it.`,
                remedy: 'Push it first. `azure-gitops check` shows what unpushed work would change.',
            });
        },
    };
    return remotes;
}
/** An empty repository for the commits of `url`, so that the checkout is never changed. */
async function createMirror(git, url, isOwn, tempFolder) {
    const folder = await (0,promises_.mkdtemp)((0,external_node_path_.join)(tempFolder, 'history-'));
    const repository = new git_repository/* Repository */.L(await git.program(), { path: git.path, clock: git.clock, tempFolder }, folder);
    await repository.require(['init', '--quiet', '--bare', '--template=']);
    const config = [
        // The checkout's own settings may hold a token, which is for its remote alone.
        ...(isOwn ? await accessSettings(git) : []),
        ['remote.mirrored.url', url],
        ['maintenance.auto', 'false'],
    ];
    const command = ['--git-dir', folder, 'fetch', '--quiet', '--no-tags', '--filter=tree:0'];
    return {
        repository,
        async fetch(refs) {
            const { code, stderr } = await git.run([...command, 'mirrored', ...refs], config);
            if (code === 0)
                return;
            const [cause = ''] = stderr.split('\n').filter((line) => !/^warning:/i.test(line));
            throw new core_problem/* Failure */.HR({
                message: `git could not fetch from ${(0,fetch/* addressOf */.ci)(url)}: ${cause.trim().replace(/^(fatal|error): /, '')}`,
                remedy: 'Make `git fetch` work there without a prompt, with a credential helper or `ssh-add`. In Azure Pipelines, check out with `persistCredentials: true`.',
            });
        },
    };
}
/** Those that git would not find from another repository. Given twice, a header is sent twice. */
async function accessSettings(git) {
    const query = ['config', '--local', '--includes', '--null', '--get-regexp', ACCESS_SETTINGS];
    const entries = (await git.run(query)).stdout.toString().split('\0').filter(Boolean);
    return entries.map((entry) => {
        const [key = '', ...lines] = entry.split('\n');
        return [key, lines.length > 0 ? lines.join('\n') : 'true'];
    });
}

// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
;// CONCATENATED MODULE: ./src/hosts/terminal/inputs.ts










/** The variables of Azure's own SDKs. */
const SIGN_IN_VARIABLES = {
    'client-id': 'AZURE_CLIENT_ID',
    'tenant-id': 'AZURE_TENANT_ID',
    'subscription-id': 'AZURE_SUBSCRIPTION_ID',
    'authority-host': 'AZURE_AUTHORITY_HOST',
};
/** The inputs: from flags, from the environment, and for secrets from files. */
async function readInputs({ command, flags }, terminal, log, problems) {
    const { env, cwd } = terminal;
    const given = new Map([['command', { source: 'command', text: command ?? '' }]]);
    for (const name of TERMINAL_INPUTS) {
        const { isSecret } = inputs_table/* INPUTS */.mc[name];
        const typed = flags.get(flagOf(name));
        const source = `--${flagOf(name)}`;
        const variable = isSecret ? variableOf(name) : SIGN_IN_VARIABLES[name];
        if (typed?.trim()) {
            const text = isSecret ? readSecret((0,external_node_path_.resolve)(cwd, typed), source, problems) : typed;
            given.set(name, { source, text });
        }
        else if (variable && env[variable]?.trim()) {
            given.set(name, { source: variable, text: env[variable] });
        }
    }
    // A secret from the environment belongs to the client from the environment, not to another.
    const isOtherClient = env.AZURE_CLIENT_ID && env.AZURE_CLIENT_ID !== given.get('client-id')?.text;
    if (isOtherClient && !flags.has(flagOf('client-secret')))
        given.delete('client-secret');
    const { needsNoAzure } = command ? table/* COMMANDS */.Lo[command] : {};
    const isOpen = !needsNoAzure && !given.has('subscription-id') && !given.has('client-id');
    if (isOpen && given.has('cluster-name') && problems.count === 0) {
        const id = await currentSubscription(terminal);
        if (id)
            log.info(`Subscription ${id}, the current one of az.`);
        if (id)
            given.set('subscription-id', { source: 'az account show', text: id });
    }
    return { get: (name) => given.get(name), checkUnknown: () => { } };
}
/** The message leaves the path out, since the secret itself may have been typed in its place. */
function readSecret(path, source, problems) {
    try {
        const text = new TextDecoder('utf-8', { fatal: true }).decode((0,files/* readStart */.H)(path));
        if (text.trim() === '')
            problems.add(source, 'The file is empty.');
        return text;
    }
    catch (error) {
        const { code } = error;
        problems.add(source, `Must be the path of a UTF-8 file that holds the secret (${code}).`);
        return '';
    }
}
/** Through a shell, because az is a batch file on Windows. Without an answer, the input is missing. */
async function currentSubscription({ env, cancellation }) {
    const options = { env, cwd: env.SystemRoot, timeout: clock/* MINUTE */.pY, signal: cancellation };
    const answer = (0,external_node_util_.promisify)(external_node_child_process_.exec)('az account show --query id --output tsv', options);
    return (await answer.catch(() => undefined))?.stdout.trim();
}
/** The file is read for each sign-in, since a pipeline may renew the token in it. */
async function federatedToken({ env, cwd }) {
    const file = env.AZURE_FEDERATED_TOKEN_FILE;
    const text = file && (await (0,promises_.readFile)((0,external_node_path_.resolve)(cwd, file), 'utf8').catch(() => ''));
    if (text?.trim())
        return text.trim();
    throw new core_problem/* Failure */.HR({
        object: 'Sign-in',
        message: file
            ? 'AZURE_FEDERATED_TOKEN_FILE must be the path of a file that holds a token.'
            : 'A client id is given, but no secret or token for it.',
        remedy: 'Set AZURE_CLIENT_SECRET or AZURE_FEDERATED_TOKEN_FILE. To use the session of `az login`, give no client id.',
    });
}

;// CONCATENATED MODULE: ./src/hosts/terminal/output-files.ts




const FILE_FLAGS = ['export-file', 'manifests-file'];
/** Refuses before the run, so that no work is done for a file that cannot be kept. */
function checkOutputFiles({ flags }, cwd, problems) {
    for (const name of FILE_FLAGS) {
        const typed = flags.get(name);
        if (!typed)
            continue;
        const path = (0,external_node_path_.resolve)(cwd, typed);
        if ((0,external_node_fs_.existsSync)(path))
            problems.add(`--${name}`, `${typed} exists, and is not overwritten.`);
        if (!(0,external_node_fs_.existsSync)((0,external_node_path_.dirname)(path)))
            problems.add(`--${name}`, `${(0,external_node_path_.dirname)(typed)} does not exist.`);
    }
}
/** Copies the run's files out of its temporary folder, and makes the Report name the copies. */
function keepOutputFiles(report, { flags }, cwd) {
    const { exportFile, manifestsFile } = report;
    const isFolder = exportFile && (0,external_node_fs_.statSync)(exportFile).isDirectory();
    const exportTo = flags.get('export-file') || (isFolder ? 'azure-gitops' : 'azure-gitops.yml');
    function keep(from, to) {
        if (!from || !to)
            return undefined;
        copy(from, (0,external_node_path_.resolve)(cwd, to));
        return (0,external_node_path_.resolve)(cwd, to);
    }
    try {
        return {
            ...report,
            exportFile: keep(exportFile, exportTo),
            manifestsFile: keep(manifestsFile, flags.get('manifests-file')),
            notes: report.notes.map((note) => exportFile ? note.split(exportFile).join(exportTo) : note),
        };
    }
    catch (error) {
        const isTaken = error.code === 'EEXIST' && exportFile;
        const problem = {
            message: isTaken ? `${exportTo} exists, and is not overwritten.` : (0,core_problem/* problemOf */.Zw)(error).message,
            remedy: `Give another path with --${exportFile ? 'export' : 'manifests'}-file.`,
        };
        // An export has done nothing without its file, but a deployment has.
        const rest = exportFile ? (0,core_report/* emptyReport */._)(report.command) : { ...report, manifestsFile: undefined };
        return { ...rest, status: 'failed', problem: report.problem ?? problem };
    }
}
function copy(from, to) {
    if (!(0,external_node_fs_.statSync)(from).isDirectory())
        return (0,external_node_fs_.copyFileSync)(from, to, external_node_fs_.constants.COPYFILE_EXCL);
    (0,external_node_fs_.mkdirSync)(to);
    for (const name of (0,external_node_fs_.readdirSync)(from))
        copy((0,external_node_path_.join)(from, name), (0,external_node_path_.join)(to, name));
}

// EXTERNAL MODULE: ./src/report/page.ts
var page = __webpack_require__(6015);
// EXTERNAL MODULE: ./src/report/result.ts
var result = __webpack_require__(5781);
// EXTERNAL MODULE: ./src/report/sections/changes.ts
var sections_changes = __webpack_require__(3674);
// EXTERNAL MODULE: ./src/report/sections/undo.ts
var sections_undo = __webpack_require__(2853);
// EXTERNAL MODULE: ./src/report/summary.ts + 7 modules
var summary = __webpack_require__(479);
// EXTERNAL MODULE: ./node_modules/marked/lib/marked.esm.js
var marked_esm = __webpack_require__(8022);
// EXTERNAL MODULE: ./node_modules/string-width/index.js + 6 modules
var string_width = __webpack_require__(4292);
// EXTERNAL MODULE: ./src/report/text.ts
var report_text = __webpack_require__(5655);
;// CONCATENATED MODULE: ./src/hosts/terminal/markdown.ts



// The report is written once, as Markdown. This shows that Markdown as a terminal's text.
const DIFF_STYLES = { '+': 'green', '-': 'red', '@': 'dim' };
const COLUMN_GAP = '  ';
const MIN_COLUMN_WIDTH = 10;
function renderMarkdown(markdown, look) {
    return blocks((0,marked_esm/* lexer */.lu)((0,report_text/* printable */.g$)(markdown)), look);
}
function blocks(tokens, look) {
    return tokens
        .map((token) => block(token, look))
        .filter(Boolean)
        .join('\n\n');
}
function block(token, look) {
    const { paint, wrap, width } = look;
    switch (token.type) {
        case 'space':
            return '';
        case 'heading':
            return wrap(paint('bold', inline(token.tokens, look)));
        case 'code':
            return token.text.replace(/^.+/gm, (line) => {
                const style = token.lang === 'diff' && DIFF_STYLES[line.charAt(0)];
                return `  ${style ? paint(style, line) : line}`;
            });
        case 'table':
            return markdown_table(token, look);
        case 'blockquote':
            return blocks(token.tokens, look);
        case 'list':
            return token.items
                .map((item) => `- ${wrap(inline(item.tokens, look), width - 2).replaceAll('\n', '\n  ')}`)
                .join('\n');
        case 'html': {
            const title = withoutTags(token.text).trim();
            return title && wrap(paint('bold', title));
        }
        default:
            return wrap(inline([token], look));
    }
}
function inline(tokens, look) {
    const parts = tokens.map((token) => {
        if (token.type === 'codespan')
            return look.paint('cyan', token.text);
        if (token.type === 'html')
            return token.text === '<br>' ? '\n' : '';
        const inner = 'tokens' in token && token.tokens;
        const text = inner ? inline(inner, look) : 'text' in token ? token.text : token.raw;
        return token.type === 'strong' ? look.paint('bold', text) : text;
    });
    return parts.join('');
}
/** The only HTML is that of folded parts, whose titles escape characters by their numbers. */
function withoutTags(html) {
    const decode = (_, point) => String.fromCodePoint(Number(point));
    return (0,report_text/* printable */.g$)(html.replace(/<[^>]*>/g, '').replace(/&#(\d{1,6});/g, decode));
}
/** Columns side by side. Where they do not fit, the widest gives way, and its cells wrap. */
function markdown_table({ header, rows }, look) {
    const texts = [
        header.map(({ tokens }) => look.paint('dim', inline(tokens, look))),
        ...rows.map((row) => row.map(({ tokens }) => inline(tokens, look))),
    ];
    const widths = header.map((_, column) => Math.max(...texts.flatMap((row) => (row[column] ?? '').split('\n').map((line) => (0,string_width/* default */.A)(line)))));
    const room = look.width - COLUMN_GAP.length * (widths.length - 1);
    for (let excess = widths.reduce((sum, one) => sum + one) - room; excess > 0; excess--) {
        const widest = Math.max(...widths);
        if (widest <= MIN_COLUMN_WIDTH)
            break;
        widths[widths.indexOf(widest)] = widest - 1;
    }
    const lines = texts.flatMap((row) => {
        const cells = row.map((text, column) => look.wrap(text, widths[column] || 1).split('\n'));
        return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, index) => cells
            .map((cell, column) => padded(cell[index] ?? '', widths[column] ?? 0))
            .join(COLUMN_GAP)
            .trimEnd());
    });
    return lines.join('\n');
}
function padded(text, width) {
    return text + ' '.repeat(Math.max(0, width - (0,string_width/* default */.A)(text)));
}

;// CONCATENATED MODULE: ./src/hosts/terminal/report.ts









/** One is a diagram, and the other is for tuning a workflow. */
const LEFT_OUT = ['Dependencies', 'Where the time went'];
const WHOLE = { items: Infinity, message: Infinity, lines: Infinity };
/** The action's summary, as text. `followsPlan`: the same screen has shown the changes. */
function reportText(report, context, look, followsPlan = false) {
    const undo = (0,sections_undo/* undoSection */._)(report, { ...WHOLE, items: 10 }, 'command');
    // A yes approves every change, so none is cut.
    const changes = (0,sections_changes/* changesSection */.H)(report, WHOLE);
    // After a failure, the changes also say which of them were written.
    const isPartial = (0,core_status/* isRed */.iI)(report.status) && (0,entries/* hasChanged */.$H)(report);
    const known = followsPlan ? ['Manifests', 'Changed objects', !isPartial && changes.title] : [];
    const leftOut = [...LEFT_OUT, undo.title, ...known];
    // The log has shown the warnings.
    const warnings = report.warnings.filter(({ isProminent }) => isProminent);
    const sections = (0,summary/* summarySections */.P2)({ ...report, warnings }, context)
        .filter(({ title }) => !leftOut.includes(title))
        .map((section) => (section.title === changes.title ? changes : section));
    return (0,log/* withoutCommands */.D)(renderMarkdown((0,page/* page */.M)([...sections, undo], Infinity), look));
}
/** Escapes keep outside text from steering a terminal or a runner, and leave its value as it is. */
function resultJson(report) {
    return JSON.stringify((0,result/* resultOf */.B)(report), null, 2).replace(/#(?=#)|[\u007f-\u009f]|\p{Bidi_Control}/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

// EXTERNAL MODULE: ./node_modules/wrap-ansi/index.js + 1 modules
var wrap_ansi = __webpack_require__(2958);
;// CONCATENATED MODULE: ./src/hosts/terminal/screen.ts



function lookOf(stream, env) {
    const hasColours = isScreen(stream, env) && !env.NO_COLOR;
    const width = stream.isTTY ? stream.columns || 80 : Infinity;
    return {
        width,
        hasColours,
        paint: (style, text) => (hasColours ? (0,external_node_util_.styleText)(style, text, { validateStream: false }) : text),
        wrap: (text, limit = width) => limit < Infinity ? (0,wrap_ansi/* default */.A)(text, limit, { hard: true }) : text,
    };
}
function isScreen(stream, env) {
    return stream.isTTY === true && env.TERM !== 'dumb';
}
const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 125;
/** The indented lines under a line of the log, which in a fleet start with the cluster's name. */
const DETAIL_LINES = /\n(\[\S+\] )? {2}.*/g;
const ERASE_LINE = '\r\u001b[K';
/** The log on stderr. On a terminal, its last line shows that the run goes on, and for how long. */
class Screen {
    isLive;
    look;
    #stream;
    #timer;
    debug;
    #isAsking = false;
    constructor({ stderr, env }, isVerbose) {
        if (isVerbose)
            this.debug = (text) => this.print(this.look.paint('dim', text));
        this.#stream = stderr;
        this.isLive = isScreen(stderr, env);
        this.look = lookOf(stderr, env);
    }
    /** On a terminal the report follows with all the details, so their lines are left out here. */
    print(text) {
        this.show(this.isLive && !this.debug ? text.replace(DETAIL_LINES, '') : text);
    }
    show(text) {
        if (this.#isAsking)
            return;
        this.#stream.write(`${this.#timer ? ERASE_LINE : ''}${text}\n`);
    }
    annotate(level, text) {
        const { paint } = this.look;
        this.show(`${level === 'error' ? paint('red', 'Error:') : paint('yellow', 'Warning:')} ${text}`);
    }
    /** Until the answer, or the end of the run, nothing is printed under the question. */
    async ask(question, readLine) {
        this.#stream.write(`${this.look.paint('bold', question)} `);
        this.#isAsking = true;
        const answer = await readLine();
        this.hideProgress();
        return answer;
    }
    showProgress(activity) {
        this.hideProgress();
        if (!this.isLive)
            return;
        const startedAt = Date.now();
        this.#timer = setInterval(() => {
            const elapsed = Date.now() - startedAt;
            const frame = FRAMES.charAt(Math.floor(elapsed / FRAME_MS) % FRAMES.length);
            const line = `${frame} ${activity}, ${(0,clock/* formatDuration */.a3)(elapsed)}`.slice(0, this.look.width - 1);
            this.#stream.write(ERASE_LINE + this.look.paint('cyan', line));
        }, FRAME_MS);
    }
    hideProgress() {
        if (this.#timer)
            this.#stream.write(ERASE_LINE);
        if (this.#isAsking)
            this.#stream.write('\n');
        this.#isAsking = false;
        clearInterval(this.#timer);
        this.#timer = undefined;
    }
}

// EXTERNAL MODULE: ./src/services/git/programs.ts
var programs = __webpack_require__(6626);
;// CONCATENATED MODULE: ./src/hosts/terminal/user-git.ts




/** git as the user runs it: with their configuration, credential helpers and SSH agent. */
class UserGit {
    terminal;
    clock;
    program = (0,cache/* lazy */.RZ)(async () => {
        const program = await (0,programs/* findProgram */.Kp)('git', this.path);
        if (program)
            return program;
        throw new core_problem/* Failure */.HR({ message: 'git is not on PATH.', remedy: 'Install git.' });
    });
    constructor(terminal, clock) {
        this.terminal = terminal;
        this.clock = clock;
    }
    get path() {
        return this.terminal.env.PATH ?? '';
    }
    /** Configuration travels in the environment, so that no secret is on a command line. */
    async run(args, config = []) {
        const { env, cwd } = this.terminal;
        return (0,programs/* runProgram */.mB)(this.clock, {
            ...{ program: await this.program(), args, cwd, maxMs: 2 * clock/* MINUTE */.pY, maxBytes: 64 * programs/* MEGABYTE */.pg },
            env: {
                // A prompt would be lost under the progress line, so git and ssh fail instead of asking.
                SSH_ASKPASS: 'false',
                ...env,
                SSH_ASKPASS_REQUIRE: 'force',
                LC_ALL: 'C',
                GIT_TERMINAL_PROMPT: '0',
                GIT_OPTIONAL_LOCKS: '0',
                ...configVariables(config, Number(env.GIT_CONFIG_COUNT) || 0),
            },
        });
    }
    /** What git prints, or nothing if it refuses or prints nothing. */
    async ask(...args) {
        const { code, stdout } = await this.run(args);
        return (code === 0 && stdout.toString().trim()) || undefined;
    }
}
/** The variables that add `config` after the `inherited` settings of the environment. */
function configVariables(config, inherited) {
    const variables = { GIT_CONFIG_COUNT: String(inherited + config.length) };
    const pairs = config.map(([key, value], index) => ({
        [`GIT_CONFIG_KEY_${inherited + index}`]: key,
        [`GIT_CONFIG_VALUE_${inherited + index}`]: value,
    }));
    return Object.assign(variables, ...pairs);
}

;// CONCATENATED MODULE: ./src/hosts/terminal/command-line.ts























const EDITS = {
    message: 'The checkout has uncommitted edits. Flux reads only what is committed and pushed.',
};
const TEMP_PREFIX = (0,external_node_path_.join)((0,external_node_os_.tmpdir)(), 'azure-gitops-run-');
/** The whole command line. It gives the exit code. */
async function runCommandLine(terminal) {
    const { args, env, stdout, packageFolder } = terminal;
    const problems = new config_problems/* Problems */.Zw();
    const typed = readArguments(args[0] === 'help' ? [...args.slice(1), '--help'] : args, problems);
    if (isOn(typed, 'version')) {
        stdout.write(`${versionOf(packageFolder)}\n`);
        return 0;
    }
    if (isOn(typed, 'help') || (!typed.command && problems.count === 0)) {
        const stream = isOn(typed, 'help') ? stdout : terminal.stderr;
        stream.write(`${helpText(packageFolder, typed.command, lookOf(stream, env))}\n`);
        return stream === stdout ? 0 : 1;
    }
    return new CommandRun(terminal, typed).run(problems);
}
class CommandRun {
    terminal;
    typed;
    #redactor = new redactor/* Redactor */.p(() => { });
    #screen;
    #runLog;
    #hasShownPlan = false;
    #log = {
        // The temporary folder will be gone, and the report says where its files went.
        info: (text) => {
            if (!text.includes(TEMP_PREFIX))
                this.#runLog.info(logWithFlags(text));
        },
        debug: (text) => this.#runLog.debug(text),
        warn: (problem) => this.#runLog.warn(problemWithFlags(problem)),
    };
    constructor(terminal, typed) {
        this.terminal = terminal;
        this.typed = typed;
        this.#screen = new Screen(terminal, isOn(typed, 'verbose'));
        this.#runLog = new log/* RunLog */.s(this.#screen, this.#redactor);
    }
    /** `problems` has what is wrong with the arguments. */
    async run(problems) {
        const { terminal, typed } = this;
        let tempFolder;
        let finished;
        try {
            tempFolder = (0,external_node_fs_.mkdtempSync)(TEMP_PREFIX);
            const { report, context } = await this.#runCommand(tempFolder, problems);
            finished = { report: keepOutputFiles(report, typed, terminal.cwd), context };
        }
        catch (error) {
            const status = error instanceof core_problem/* Cancelled */.cJ ? 'cancelled' : 'failed';
            finished = {
                report: { ...(0,core_report/* emptyReport */._)(typed.command ?? ''), status, problem: (0,core_problem/* problemOf */.Zw)(error) },
            };
        }
        this.#screen.hideProgress();
        this.#runLog.close();
        this.#publish(this.#fitToShow(finished.report), finished.context);
        if (tempFolder)
            (0,external_node_fs_.rmSync)(tempFolder, { recursive: true, force: true, maxRetries: 3 });
        return (0,core_status/* isRed */.iI)(finished.report.status) ? 1 : 0;
    }
    async #runCommand(tempFolder, problems) {
        const { terminal, typed } = this;
        const { env, cwd, cancellation } = terminal;
        checkOutputFiles(typed, cwd, problems);
        const inputs = await readInputs(typed, terminal, this.#log, problems);
        problems.throwIfAny();
        const command = typed.command;
        const isWatched = terminal.readLine !== undefined || terminal.stderr.isTTY === true;
        const asks = isWatched && (0,table/* writes */.D3)(command) && !isOn(typed, 'yes');
        this.#screen.showProgress(asks ? 'Planning' : `Running ${command}`);
        const git = new UserGit(terminal, (0,clock/* systemClock */.ml)(cancellation));
        const checkout = await readCheckout(git, env, this.#redactor, this.#log);
        const context = checkout && (await contextFor(command, checkout, git));
        if (context?.commitBeforePush && !typed.flags.has('base')) {
            this.#log.info(`Comparing the checkout with ${context.commitBeforePush.slice(0, 7)}.`);
        }
        if (context && checkout.hasEdits && ['apply', 'plan'].includes(command))
            this.#log.warn(EDITS);
        return (0,run/* run */.e)({
            ...terminal,
            ...{ inputs, tempFolder, log: this.#log, redactor: this.#redactor, workspace: cwd },
            readContext: () => context,
            readFile: (path) => (0,files/* readStart */.H)((0,external_node_path_.resolve)(cwd, path)),
            idToken: () => federatedToken(terminal),
            history: remoteHistory(git, checkout, tempFolder),
            approve: asks ? (plan) => this.#approve(plan, context) : undefined,
        });
    }
    async #approve(plan, context) {
        const { readLine } = this.terminal;
        const screen = this.#screen;
        screen.hideProgress();
        screen.show(`${reportText(this.#fitToShow(plan), context, screen.look)}\n`);
        this.#hasShownPlan = true;
        if (!readLine) {
            throw new core_problem/* Failure */.HR({
                message: 'Nothing was written, since there is no keyboard to answer from.',
                remedy: 'Give --yes.',
            });
        }
        const answer = await screen.ask(`Go on with this ${plan.command}? [y/N]`, readLine);
        screen.showProgress(`Running ${plan.command}`);
        return /^y(es)?$/i.test(answer?.trim() ?? '');
    }
    #fitToShow(report) {
        return this.#redactor.data({ ...reportWithFlags(report), warnings: this.#runLog.warnings });
    }
    /** The report goes to stdout. The error goes to stderr too, unless both are the same screen. */
    #publish(report, context) {
        const { stdout, stderr, env } = this.terminal;
        const isJson = isOn(this.typed, 'json');
        const hasMore = report.clusters.length + report.resources.length > 0 || report.overview || report.manifests;
        const showsText = !isJson && (!(0,core_status/* isRed */.iI)(report.status) || hasMore);
        const isRepeat = this.#hasShownPlan && stdout.isTTY === true;
        if (isJson)
            stdout.write(`${resultJson(report)}\n`);
        if (showsText)
            stdout.write(`${reportText(report, context, lookOf(stdout, env), isRepeat)}\n`);
        if (!(0,core_status/* isRed */.iI)(report.status) || (showsText && stdout.isTTY && stderr.isTTY))
            return;
        this.#runLog.annotate('error', report.problem ?? { message: `The run ended ${report.status}.` });
    }
}

// EXTERNAL MODULE: external "node:readline"
var external_node_readline_ = __webpack_require__(481);
;// CONCATENATED MODULE: ./src/hosts/terminal/terminal.ts

function processTerminal(packageFolder) {
    const { stdin, stdout, stderr } = process;
    const cancellation = new AbortController();
    // Only the first signal is caught, so a second one ends the process at once.
    for (const signal of ['SIGINT', 'SIGTERM'])
        process.once(signal, () => cancellation.abort());
    // A reader that has seen enough, such as `head`, must not end a deployment halfway.
    for (const stream of [stdout, stderr])
        stream.on('error', () => { });
    async function readLine() {
        for await (const line of (0,external_node_readline_.createInterface)({ input: stdin, terminal: false }))
            return line;
        return undefined;
    }
    return {
        ...{ packageFolder, stdout, stderr },
        args: process.argv.slice(2),
        env: process.env,
        cwd: process.cwd(),
        cancellation: cancellation.signal,
        readLine: stdin.isTTY ? readLine : undefined,
    };
}

;// CONCATENATED MODULE: ./src/cli.ts


/** `azure-gitops`, with this process's arguments and streams. It gives the exit code. */
function commandLine(packageFolder) {
    return runCommandLine(processTerminal(packageFolder));
}


/***/ }),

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
