export const id = 482;
export const ids = [482];
export const modules = {

/***/ 8482:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  exportConfig: () => (/* binding */ exportConfig)
});

// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./node_modules/p-limit/index.js + 1 modules
var p_limit = __webpack_require__(370);
// EXTERNAL MODULE: ./src/core/cluster.ts
var core_cluster = __webpack_require__(7113);
// EXTERNAL MODULE: ./src/core/problem.ts
var problem = __webpack_require__(652);
// EXTERNAL MODULE: ./src/engine/cluster-run.ts + 1 modules
var cluster_run = __webpack_require__(658);
// EXTERNAL MODULE: ./src/engine/fleet/selection.ts
var fleet_selection = __webpack_require__(9191);
// EXTERNAL MODULE: ./src/engine/job.ts
var job = __webpack_require__(4413);
// EXTERNAL MODULE: ./src/kinds/fields.ts
var kinds_fields = __webpack_require__(7522);
// EXTERNAL MODULE: ./src/kinds/table.ts + 4 modules
var table = __webpack_require__(9987);
// EXTERNAL MODULE: ./src/report/entries.ts
var entries = __webpack_require__(8682);
// EXTERNAL MODULE: ./src/report/text.ts
var report_text = __webpack_require__(5655);
// EXTERNAL MODULE: ./src/config/problems.ts + 1 modules
var config_problems = __webpack_require__(8974);
// EXTERNAL MODULE: ./src/config/documents/config-file.ts
var config_file = __webpack_require__(1316);
// EXTERNAL MODULE: ./src/config/placeholders.ts
var placeholders = __webpack_require__(3782);
// EXTERNAL MODULE: ./src/config/tree.ts
var tree = __webpack_require__(2408);
// EXTERNAL MODULE: ./src/config/validation/validate.ts
var validate = __webpack_require__(8516);
// EXTERNAL MODULE: ./node_modules/yaml/dist/index.js
var dist = __webpack_require__(8815);
// EXTERNAL MODULE: ./src/core/secret.ts
var secret = __webpack_require__(2559);
;// CONCATENATED MODULE: ./src/commands/export/yaml.ts





// The YAML library cannot turn a field into a comment, so the lines are laid out here.
const INDENT = '  ';
const COMMENT_LINE = /\S.{0,87}(?=\s|$)|\S+/g;
/** No reader takes these for syntax, and none of the checks for pasted text objects to them. */
const SIMPLE_WORD = /^[\w./@:+-]+$/;
const SIMPLE_LINES = /^(?:[!-~][ -~]*(?<! )\n)+$/;
const INVISIBLE = /(?! )[\p{C}\p{Z}]/gu;
function commentLines(text) {
    return ((0,report_text/* printable */.g$)(text).match(COMMENT_LINE) ?? []).map((line) => `# ${line}`);
}
/** A commented-out field is a line that starts with `# `, and is valid once that is taken off. */
function yamlLines(fields, layout, parent = []) {
    return linesOf(fields, layout, parent, false).map(({ depth, text, isCommentedOut }) => {
        return INDENT.repeat(depth) + (isCommentedOut ? '# ' : '') + text;
    });
}
function linesOf(fields, layout, parent, isInComment) {
    return Object.entries(fields).flatMap(([key, value]) => {
        const path = [...parent, key];
        const comments = layout.comments.filter((each) => isSamePath(each.path, path));
        const isCommentedOut = isInComment || isAllSecret(value) || comments.some((each) => each.isCommentedOut);
        const line = (text) => ({ depth: parent.length, text, isCommentedOut });
        const above = comments
            .flatMap(({ text }) => commentLines(text))
            .map((text) => ({ ...line(text), isCommentedOut: false }));
        const label = `${quoted(key)}:`;
        if (value instanceof secret/* Secret */.z) {
            return [...above, line(`${label} \${secrets.${layout.secretName(path)}}`)];
        }
        if ((0,kinds_fields/* isFields */.Ce)(value) && Object.keys(value).length > 0) {
            return [...above, line(label), ...linesOf(value, layout, path, isCommentedOut)];
        }
        const shown = isCommentedOut && typeof value === 'string' ? layout.redact(value) : value;
        const [first, ...others] = valueLines(shown);
        return [...above, line(`${label}${first}`), ...others.map((text) => line(INDENT + text))];
    });
}
/** The first line follows the key. */
function valueLines(value) {
    if (typeof value === 'string' && SIMPLE_LINES.test(value)) {
        return [' |', ...(0,placeholders/* escapePlaceholders */.es)(value).trimEnd().split('\n')];
    }
    if (Array.isArray(value))
        return ['', ...value.map((item) => `- ${inline(item)}`)];
    return [` ${inline(value)}`];
}
function inline(value) {
    if (typeof value === 'string')
        return quoted((0,placeholders/* escapePlaceholders */.es)(value));
    if (!(0,kinds_fields/* isFields */.Ce)(value))
        return JSON.stringify(value);
    const pairs = Object.entries(value).map(([key, item]) => `${quoted(key)}: ${inline(item)}`);
    return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}
/** Quoted unless YAML 1.1 and 1.2 both read it as this text, so that editors agree with the action. */
function quoted(text) {
    if (SIMPLE_WORD.test(text) && (0,dist/* stringify */.As)(text, { compat: 'yaml-1.1' }) === `${text}\n`)
        return text;
    return JSON.stringify(text).replace(INVISIBLE, (character) => {
        const code = (character.codePointAt(0) ?? 0).toString(16);
        return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`;
    });
}
function isAllSecret(value) {
    if (!(0,kinds_fields/* isFields */.Ce)(value))
        return value instanceof secret/* Secret */.z;
    const children = Object.values(value);
    return children.length > 0 && children.every(isAllSecret);
}
function isSamePath(a, b) {
    return a.length === b.length && a.every((step, index) => step === b[index]);
}

;// CONCATENATED MODULE: ./src/commands/export/read-back.ts







/** The fields that cannot be declared, each with the reason. An empty path is the whole resource. */
function undeclarable(kind, { name, entry, comments }, protect) {
    const schema = kind.schema(protect);
    const found = [];
    const kept = [];
    function objectionTo(parts) {
        const written = entryOf(parts);
        const layout = { comments: [], secretName: String, redact: String };
        const problems = new config_problems/* Problems */.Zw();
        const file = readText(yamlLines({ entry: written }, layout).join('\n'), problems);
        const [body] = file ? (0,tree/* childrenOf */.LU)(file) : [];
        const read = body && (0,validate/* validate */.M)(schema, body, problems);
        if (body && read) {
            const complain = (_, message) => problems.add('', message);
            kind.toSpec(name, read, { draft: { body }, options: {}, complain, problems });
        }
        const [problem] = problems.listed;
        if (problem)
            return problem.message.replace(/^entry.*?: /, '');
        const isChanged = (0,kinds_fields/* diff */.Ui)(written, read ?? {}).length > 0;
        return isChanged ? 'A config file would tidy its spaces, line ends or spelling.' : undefined;
    }
    /** Halving finds the few faulty parts of a long entry in a few reads. */
    function add(parts) {
        const [first, second] = parts;
        const text = objectionTo([...kept, ...parts]);
        if (!first || text === undefined)
            kept.push(...parts);
        else if (!second)
            found.push({ path: first.path, text, isCommentedOut: true });
        else {
            const half = Math.ceil(parts.length / 2);
            add(parts.slice(0, half));
            add(parts.slice(half));
        }
    }
    const text = kind.nameProblem(name);
    if (text)
        return [{ path: [], text, isCommentedOut: true }];
    add(partsOf(kind, declared(entry, comments)));
    return found;
}
/** Reads a config file that uses no variable or secret. */
function readText(text, problems) {
    const tree = (0,config_file/* readConfigFile */.R)('', () => Buffer.from(text), problems);
    return tree && new placeholders/* Placeholders */.Zf({ problems, missingInputs: problems }).fill(tree);
}
/** The entry without what the file shows only as comments. */
function declared(fields, comments, at = []) {
    return Object.fromEntries(Object.entries(fields).flatMap(([key, value]) => {
        const path = [...at, key];
        const isComment = comments.some((each) => each.isCommentedOut && isSamePath(each.path, path));
        if (isComment || isAllSecret(value))
            return [];
        return [[key, (0,kinds_fields/* isFields */.Ce)(value) ? declared(value, comments, path) : value]];
    }));
}
/** The pieces that can each be left out without changing anything. */
function partsOf({ wholeFields }, entry) {
    return Object.entries(entry).flatMap(([field, value]) => (0,kinds_fields/* isFields */.Ce)(value) && !wholeFields.includes(field)
        ? Object.entries(value).map(([key, inner]) => ({ path: [field, key], value: inner }))
        : [{ path: [field], value }]);
}
function entryOf(parts) {
    const entry = {};
    for (const { path, value } of parts) {
        const [field = '', key] = path;
        entry[field] = key === undefined ? value : { ...entry[field], [key]: value };
    }
    return entry;
}

;// CONCATENATED MODULE: ./src/commands/export/file.ts




const ABOUT = 'A field that is left out keeps its live value, and gets its default on a new cluster. Azure does not show secrets, so each is a comment: a new cluster needs that line, and its value in the secrets input. After 48 hours Azure may stop listing even their names.';
/** The config file of clusters that hold the same. A warning names a field, never its value. */
function configFile(clusters, sections, redactor) {
    const warnings = [];
    const secretNames = new Set();
    function resourceLines(kind, resource) {
        const { name, entry } = resource;
        const refused = undeclarable(kind, resource, (value) => redactor.protect(value));
        for (const { path, text } of refused) {
            warnings.push({
                object: `${kind.label} ${name}`,
                message: `${path.join('.') || 'It'} is only a comment in the file, so it stays as it is here, and a new cluster would lack it. ${text}`,
            });
        }
        const comments = [
            ...resource.comments,
            ...refused.map((each) => ({ ...each, text: `Left out, so it stays as it is. ${each.text}` })),
        ];
        const layout = {
            comments: comments.map((each) => ({ ...each, path: [kind.key, name, ...each.path] })),
            secretName: (path) => newSecretName(name, path.at(-1), secretNames),
            redact: (text) => redactor.text(text),
        };
        return yamlLines({ [name]: entry }, layout, [kind.key]);
    }
    const header = [
        '# Exported from:',
        ...clusters.map((cluster) => `#   ${encodeURI((0,core_cluster/* clusterId */.kL)(cluster))}`),
        '#',
        ...commentLines(ABOUT),
    ];
    const blocks = sections.map(({ kind, resources }) => {
        const entries = resources.map((resource) => resourceLines(kind, resource).join('\n'));
        return entries.length > 0 ? `${kind.key}:\n${entries.join('\n\n')}` : `${kind.key}: {}`;
    });
    const text = `${[header.join('\n'), ...blocks].join('\n\n')}\n`;
    const problems = new config_problems/* Problems */.Zw();
    readText(text, problems);
    for (const { message } of problems.listed) {
        warnings.push({ message, remedy: 'Split it into several files.' });
    }
    return { text, warnings };
}
/** GitHub takes letters, digits and `_` in a secret's name, but no digit or `GITHUB_` at its start. */
function newSecretName(resource, key = '', taken) {
    const words = `${resource}_${key}`.replace(/([a-z])([A-Z])/g, '$1_$2').toUpperCase();
    const stem = words.replace(/[^A-Z0-9]+/g, '_').replace(/^(?=\d|GITHUB_)/, '_');
    let name = stem;
    for (let suffix = 2; taken.has(name); suffix++)
        name = `${stem}_${suffix}`;
    taken.add(name);
    return name;
}

;// CONCATENATED MODULE: ./src/commands/export.ts













const MAX_NAMED = 5;
/** Writes what is live as config files: one for each group of clusters that hold the same. */
function exportConfig(intent, services) {
    const { log, redactor, tempFolder } = services;
    const notes = [];
    const excluded = new Map();
    let readings = [];
    let exportFile;
    function note(text) {
        notes.push(text);
        log.info(text);
    }
    async function sectionsOn(cluster) {
        const arm = (0,fleet_selection/* armFor */.If)(intent, services);
        const lists = await Promise.all(table/* CONTENT_KINDS */.w8.map(async (kind) => ({ kind, all: await kind.exportFrom(arm, cluster) })));
        // A mistyped cluster also lists nothing, and must not pass for an empty one.
        if (lists.every(({ all }) => all.length === 0) && !(await arm.getCluster(cluster))) {
            throw new problem/* Failure */.HR({
                object: `Cluster ${cluster.name}`,
                reason: 'ClusterNotFound',
                message: `${(0,core_cluster/* clusterId */.kL)(cluster)} does not exist.`,
                remedy: 'Check the subscription, resource group, name and `cluster-type`.',
            });
        }
        return lists.map(({ kind, all }) => {
            for (const { name, excludedAs, plansChangeSince } of all) {
                if (excludedAs)
                    excluded.set(excludedAs, (excluded.get(excludedAs) ?? new Set()).add(name));
                else if (plansChangeSince) {
                    log.warn({
                        object: `${kind.label} ${name} on ${cluster.name}`,
                        message: `${plansChangeSince}, so a plan of the exported file will not say "No changes".`,
                    });
                }
            }
            const resources = all.filter(({ excludedAs }) => !excludedAs);
            return { kind, resources: resources.sort((a, b) => (a.name < b.name ? -1 : 1)) };
        });
    }
    async function read(reading) {
        reading.state = 'running';
        try {
            reading.sections = await sectionsOn(reading.cluster);
        }
        catch (error) {
            reading.state = (0,job/* outcomeOfError */.Sg)(error);
        }
    }
    async function write(group, path) {
        const clusters = group.map(({ cluster }) => cluster);
        const sections = group[0]?.sections ?? [];
        const { text, warnings } = configFile(clusters, sections, redactor);
        await (0,promises_.writeFile)(path, text);
        for (const warning of warnings) {
            log.warn({ ...warning, object: [(0,external_node_path_.basename)(path), warning.object].filter(Boolean).join(': ') });
        }
        for (const reading of group)
            reading.state = { status: 'exported' };
        const held = sections.map(({ kind, resources }) => (0,report_text/* count */.U9)(resources.length, kind.label.replace(/^\w+$/, (word) => word.toLowerCase())));
        const names = (0,report_text/* firstNames */.d9)(clusters, MAX_NAMED, ({ name }) => name);
        note(`Wrote ${held.join(' and ')} of ${names} to ${path}`);
    }
    return {
        async run() {
            const { selection, fleet } = intent;
            const clusters = await (0,fleet_selection/* selectClusters */.oK)(intent, services);
            readings = clusters.map((cluster) => ({ cluster, state: 'pending' }));
            await (0,p_limit/* default */.A)(fleet.maxParallel).map(readings, read);
            const readable = readings.filter(({ sections }) => sections);
            const groups = (0,entries/* groupBy */.$z)(readable, fingerprint).sort((a, b) => b.length - a.length);
            // A selection by tags gives a folder even for one cluster, so that the next step can rely on it.
            const isFleet = selection.by === 'tags' || clusters.length > 1;
            const folder = await (0,promises_.mkdtemp)((0,external_node_path_.join)(tempFolder, 'export-'));
            for (const [index, group] of groups.entries()) {
                const path = (0,external_node_path_.join)(folder, isFleet ? `group-${index + 1}.yml` : 'gitops.yml');
                await write(group, path);
                exportFile = isFleet ? folder : path;
            }
            for (const [what, names] of excluded) {
                note(`Left out ${what}: ${(0,report_text/* firstNames */.d9)([...names].sort(), MAX_NAMED)}.`);
            }
            if (intent.configurationNames.length > 0) {
                note('An export holds every resource of the cluster, whichever names the step gives.');
            }
            return (0,job/* worstOutcome */.Om)(readings.map(({ state }) => state));
        },
        details: () => ({
            notes,
            exportFile,
            clusters: readings.map(({ cluster, state }) => (0,cluster_run/* clusterReport */.L)(cluster, (0,job/* reported */.Y6)(state))),
        }),
    };
}
/** Equal for equal contents, in whatever order Azure gives the keys. */
function fingerprint({ sections = [] }) {
    const contents = sections.map(({ resources }) => resources.map(({ name, entry, comments }) => {
        return [name, entry, comments.map(({ path }) => path.join()).sort()];
    }));
    return JSON.stringify(contents, (_, value) => (0,kinds_fields/* isFields */.Ce)(value)
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value);
}


/***/ })

};
