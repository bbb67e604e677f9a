export const id = 679;
export const ids = [679];
export const modules = {

/***/ 3679:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  status: () => (/* binding */ status_status)
});

// EXTERNAL MODULE: ./node_modules/p-limit/index.js + 1 modules
var p_limit = __webpack_require__(370);
// EXTERNAL MODULE: ./src/core/cluster.ts
var core_cluster = __webpack_require__(7113);
// EXTERNAL MODULE: ./src/core/deadline.ts
var core_deadline = __webpack_require__(6343);
// EXTERNAL MODULE: ./src/core/overview.ts
var overview = __webpack_require__(9924);
// EXTERNAL MODULE: ./src/engine/cluster-run.ts + 1 modules
var cluster_run = __webpack_require__(658);
// EXTERNAL MODULE: ./src/engine/fleet/selection.ts
var selection = __webpack_require__(9191);
// EXTERNAL MODULE: ./src/engine/job.ts
var job = __webpack_require__(4413);
// EXTERNAL MODULE: ./src/report/entries.ts
var entries = __webpack_require__(8682);
// EXTERNAL MODULE: ./src/report/text.ts
var report_text = __webpack_require__(5655);
// EXTERNAL MODULE: ./src/core/problem.ts
var problem = __webpack_require__(652);
// EXTERNAL MODULE: ./src/kinds/flux/revision.ts
var flux_revision = __webpack_require__(8882);
;// CONCATENATED MODULE: ./src/commands/status/behind.ts


/** Asks once for each revision and branch, so that a whole fleet gets one answer, even a failure. */
function measureBehind(history) {
    const answers = new Map();
    return async ({ url = '', branch, revision }) => {
        if (!branch)
            return { unknown: 'The source names no branch.' };
        if (!revision)
            return { unknown: 'Azure does not show one revision as applied.' };
        const repository = history.repositoryAt(url);
        if (!repository)
            return { unknown: 'The repository is not on this GitHub.' };
        const key = `${repository} ${branch} ${revision}`;
        const answer = answers.get(key) ?? compare(history, repository, branch, revision);
        answers.set(key, answer);
        return answer;
    };
}
async function compare(history, repository, branch, revision) {
    try {
        const head = await history.resolve(repository, `refs/heads/${branch}`);
        if (!head)
            return { unknown: `${repository} has no branch ${branch}.` };
        const commits = await history.commitsBehind(repository, head, revision);
        if (commits === undefined) {
            return {
                unknown: `${repository} has no commit ${(0,flux_revision/* shortId */.m_)(revision)} that shares a history with ${branch}.`,
            };
        }
        return { commits, isOnBranch: await history.contains(repository, head, revision) };
    }
    catch (error) {
        return { unknown: `${repository} cannot be read. ${(0,problem/* headline */.Pl)((0,problem/* problemOf */.Zw)(error))}` };
    }
}

// EXTERNAL MODULE: ./src/diagnosis/diagnosis.ts + 9 modules
var diagnosis = __webpack_require__(2787);
// EXTERNAL MODULE: ./src/engine/preflight.ts
var preflight = __webpack_require__(1541);
// EXTERNAL MODULE: ./src/kinds/arm-resource.ts
var arm_resource = __webpack_require__(9882);
// EXTERNAL MODULE: ./src/kinds/extension/resource.ts
var resource = __webpack_require__(6189);
// EXTERNAL MODULE: ./src/kinds/fields.ts
var fields = __webpack_require__(7522);
// EXTERNAL MODULE: ./src/kinds/flux/configuration.ts
var configuration = __webpack_require__(3985);
// EXTERNAL MODULE: ./src/kinds/flux/health.ts
var health = __webpack_require__(7497);
// EXTERNAL MODULE: ./src/kinds/flux/live.ts
var flux_live = __webpack_require__(5785);
// EXTERNAL MODULE: ./src/kinds/resource.ts
var kinds_resource = __webpack_require__(431);
;// CONCATENATED MODULE: ./src/commands/status/survey.ts











/** Reads one cluster. What cannot be read becomes a state, and hides nothing else. */
async function survey(context, contents) {
    const { arm, cluster } = context;
    const states = [];
    const note = (error) => {
        states.push(stateOfError(error));
        return [];
    };
    const nothing = { cluster, states, configurations: [], extensions: [] };
    let named;
    try {
        // Azure goes on showing the last statuses of a cluster that is gone from the network.
        const read = arm.getCluster(cluster);
        await (0,preflight/* preflight */.M)({ ...context, isPlan: true }, read, 'as-is', false);
        const filled = contents.fill({
            cluster: (0,selection/* withDetails */.FE)(cluster, await read.catch(() => undefined)),
        });
        named = {
            configurations: namesOf(filled.fluxConfigurations),
            extensions: namesOf(filled.extensions),
        };
    }
    catch (error) {
        note(error);
        return nothing;
    }
    const isNarrowed = named.configurations.length + named.extensions.length > 0;
    const [configurations, extensions] = await Promise.all([
        configurationsOn(context, isNarrowed ? named.configurations : undefined).catch(note),
        extensionsOn(context, isNarrowed ? named.extensions : undefined).catch(note),
    ]);
    if (states.length + configurations.length + extensions.length === 0) {
        states.push({ health: 'empty', problem: { message: 'No configuration and no extension.' } });
    }
    return { cluster, states, configurations, extensions };
}
function namesOf(specs) {
    return specs.map(({ name }) => name).filter(Boolean);
}
function stateOfError(error) {
    if (error instanceof problem/* Cancelled */.cJ)
        throw error;
    const isMissing = error instanceof problem/* Failure */.HR && error.problem.reason === 'ClusterNotFound';
    const health = error instanceof preflight/* Offline */.m ? 'offline' : isMissing ? 'missing' : 'unreadable';
    return { health, problem: (0,diagnosis/* diagnose */.h)((0,problem/* problemOf */.Zw)(error)) };
}
/** A list leaves out the conditions, so each configuration is read by itself. */
async function configurationsOn(context, named) {
    const { arm, cluster, deadline } = context;
    const names = named ?? (await arm.listFlux(cluster, kinds_resource/* API_VERSION */.mG)).map(({ name }) => name ?? '');
    async function stateOf(name) {
        async function read() {
            const live = await arm.getFlux(cluster, name, kinds_resource/* API_VERSION */.mG);
            const now = deadline.clock.now();
            return live && { live, snapshot: (0,flux_live/* snapshotOf */.eY)(name, live, now, now) };
        }
        try {
            const found = await read();
            if (!found)
                return (0,health/* missingConfiguration */.$y)(name);
            const state = await (0,health/* configurationState */.ck)(context, found, read);
            return state.health === 'missing' ? state : { ...state, behind: await context.behind(state) };
        }
        catch (error) {
            const { health, problem } = stateOfError(error);
            return { name, health, problem: { ...problem, object: (0,configuration/* fluxLabel */.qS)(name) } };
        }
    }
    const states = await Promise.all(names.map(stateOf));
    // One that was listed and then deleted is simply gone.
    return named ? states : states.filter(({ health }) => health !== 'missing');
}
async function extensionsOn({ arm, cluster }, named) {
    if (named?.length === 0)
        return [];
    const all = await arm.listExtensions(cluster, kinds_resource/* API_VERSION */.mG);
    const names = named ?? all.map(({ name }) => name ?? '');
    return names.map((name) => extensionState(name, all.find((each) => (0,fields/* sameText */.QV)(each.name, name))));
}
function extensionState(name, live) {
    const object = (0,kinds_resource/* labelOf */.Wy)({ kind: resource/* EXTENSION */.Ys, name });
    if (!live)
        return { name, health: 'missing', problem: { object, message: 'It does not exist.' } };
    const { extensionType, currentVersion, version, provisioningState, errorInfo, statuses } = live.properties ?? {};
    const type = extensionType?.toLowerCase();
    const problem = { object, message: `Azure reports it as ${provisioningState}.` };
    // `version` is only what was asked for, until the operation has succeeded.
    const asked = (0,arm_resource/* isBusy */.A5)(live) || (0,arm_resource/* hasFailed */.WN)(live) ? undefined : version;
    const known = { name, type, version: currentVersion ?? asked ?? undefined };
    if ((0,arm_resource/* isBusy */.A5)(live))
        return { ...known, health: 'progressing', problem };
    if (!(0,arm_resource/* hasFailed */.WN)(live))
        return { ...known, health: 'healthy' };
    const cause = errorInfo?.message ?? statuses?.findLast((status) => status?.message)?.message;
    const failure = { object, message: cause || problem.message, origin: { speaker: 'arm' } };
    return { ...known, health: 'failed', problem: (0,diagnosis/* diagnose */.h)(failure, { resourceKind: resource/* EXTENSION */.Ys.key }) };
}

;// CONCATENATED MODULE: ./src/commands/status.ts











/** Shows every configuration and extension on the selected clusters. It only reads. */
function status_status(intent, services) {
    const { azure, clock, history, log } = services;
    const { contents, fleet, safety, waiting } = intent;
    let clusters = [];
    const surveys = new Map();
    const finished = () => clusters.flatMap((cluster) => surveys.get(cluster) ?? []);
    function outcomeOf(found) {
        const [worst] = statesOf(found);
        if (!worst || !(0,overview/* isUnhealthy */.Z)(worst.health))
            return { status: 'listed' };
        const { health, problem } = worst;
        if (health === 'offline' && fleet.skipOffline)
            return { status: 'skipped', problem };
        return safety.failOnUnhealthy ? { status: 'failed', problem } : { status: 'listed' };
    }
    return {
        async run() {
            clusters = await (0,selection/* selectClusters */.oK)(intent, services);
            log.info(`Reading ${(0,report_text/* count */.U9)(clusters.length, 'cluster')}.`);
            const behind = measureBehind(history);
            await (0,p_limit/* default */.A)(fleet.maxParallel).map(clusters, async (cluster) => {
                const deadline = new core_deadline/* Deadline */.B(clock, waiting.deadlineMs);
                const arm = azure.within(deadline, log);
                const context = { arm, deadline, log, history, safety, cluster, behind };
                surveys.set(cluster, await survey(context, contents));
            });
            const all = finished();
            // A refused sign-in or a mistyped name would otherwise be a green step that shows nothing.
            if (all.every(isUnread)) {
                return { status: 'failed', problem: all.flatMap(statesOf)[0]?.problem };
            }
            const outcome = (0,job/* worstOutcome */.Om)(all.map(outcomeOf));
            if (outcome.status !== 'skipped')
                return outcome;
            const problem = { message: 'Every cluster is offline.' };
            return safety.failOnUnhealthy ? { status: 'failed', problem } : { status: 'listed' };
        },
        details: () => ({
            overview: surveys.size > 0 ? overviewOf(finished()) : undefined,
            clusters: clusters.map((cluster) => {
                const found = surveys.get(cluster);
                return (0,cluster_run/* clusterReport */.L)(cluster, (0,job/* reported */.Y6)(found ? outcomeOf(found) : 'pending'));
            }),
        }),
    };
}
function statesOf({ states, configurations, extensions }) {
    return [...states, ...configurations, ...extensions].sort(worstFirst);
}
function isUnread(found) {
    const isMissing = found.states.some(({ health }) => health === 'missing');
    return isMissing || statesOf(found).every(({ health }) => health === 'unreadable');
}
function worstFirst(a, b) {
    return overview/* HEALTHS */.e.indexOf(a.health) - overview/* HEALTHS */.e.indexOf(b.health);
}
function overviewOf(surveys) {
    return {
        // A row names all its clusters, so its cause does not name the first again.
        clusters: rowsOf(surveys, ({ states }) => states.map(({ health, problem }) => ({
            health,
            problem: problem && { ...problem, object: undefined },
        }))),
        configurations: rowsOf(surveys, ({ configurations }) => configurations),
        extensions: rowsOf(surveys, ({ extensions }) => extensions),
    };
}
/** States are equal if they differ only in their age, and in the times and names within a cause. */
function rowsOf(surveys, listOf) {
    const all = surveys.flatMap((each) => listOf(each).map((state) => ({ state, cluster: each.cluster })));
    const groups = (0,entries/* groupBy */.$z)(all, ({ state: { problem, statusAgeMs, ...rest }, cluster }) => {
        const cause = problem && (0,entries/* causeKey */.rI)(problem, (0,cluster_run/* clusterReport */.L)(cluster, { status: 'listed' }));
        return JSON.stringify([rest, cause]);
    });
    const rows = groups.map((group) => {
        const oldest = group.reduce((a, b) => (b.state.statusAgeMs ?? 0) > (a.state.statusAgeMs ?? 0) ? b : a);
        const members = [...new Set(group.map(({ cluster }) => cluster))];
        const clusters = members.map((cluster) => ({ id: (0,core_cluster/* clusterId */.kL)(cluster), name: cluster.name }));
        return { ...oldest.state, clusterCount: clusters.length, clusters };
    });
    // Within one name the exception comes before the rule.
    return rows.sort((a, b) => worstFirst(a, b) ||
        (a.name ?? '').localeCompare(b.name ?? '', 'en') ||
        a.clusterCount - b.clusterCount);
}


/***/ })

};
