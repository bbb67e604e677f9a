export const id = 900;
export const ids = [900];
export const modules = {

/***/ 9430:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  e: () => (/* binding */ Announcer)
});

// EXTERNAL MODULE: ./src/core/status.ts
var core_status = __webpack_require__(5009);
// EXTERNAL MODULE: ./src/report/entries.ts
var entries = __webpack_require__(8682);
// EXTERNAL MODULE: ./src/report/summary.ts + 7 modules
var summary = __webpack_require__(479);
// EXTERNAL MODULE: ./src/services/github/errors.ts
var errors = __webpack_require__(7023);
// EXTERNAL MODULE: ./src/previews/comments.ts
var comments = __webpack_require__(9507);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 11 modules
var schemas = __webpack_require__(2857);
;// CONCATENATED MODULE: ./src/previews/deployments.ts

// Deployments that other tools made may have any payload.
const DEPLOYMENT = schemas/* object */.Ikc({ id: schemas/* number */.aig(), payload: schemas/* unknown */.L5J().optional() });
const STATUS = schemas/* object */.Ikc({ id: schemas/* number */.aig(), state: schemas/* string */.YjP() });
const DEPLOYMENTS = '/repos/{owner}/{repo}/deployments';
const STATUSES = `${DEPLOYMENTS}/{deployment_id}/statuses`;
/** The GitHub Deployments of one preview. Those that others made in its environment are left alone. */
class Deployments {
    github;
    run;
    environment;
    previewOwner;
    constructor(github, run, environment, previewOwner) {
        this.github = github;
        this.run = run;
        this.environment = environment;
        this.previewOwner = previewOwner;
    }
    async create(commit) {
        const payload = { previewOwner: this.previewOwner, startedAt: this.github.clock.now() };
        const { id } = await this.github.create(DEPLOYMENT, `POST ${DEPLOYMENTS}`, {
            ref: commit,
            environment: this.environment,
            payload,
            transient_environment: true,
            production_environment: false,
            // By default GitHub would merge into the branch, and demand that this very job has passed.
            auto_merge: false,
            required_contexts: [],
        }, async () => (await this.#newestFirst()).find((d) => d.payload?.startedAt === payload.startedAt));
        return id;
    }
    async mark(id, state, description, url) {
        await this.github.request(STATUS, `POST ${STATUSES}`, {
            deployment_id: id,
            state,
            description,
            environment_url: url,
            log_url: this.run.runUrl,
            auto_inactive: false,
        });
    }
    /** Of the runs that succeed, the one that began last is active, whichever of them ends last. */
    async succeed(id, description, url) {
        for (const later of (await this.#newestFirst()).filter((other) => other.id > id)) {
            if (['success', 'inactive'].includes(await this.#stateOf(later.id)))
                return this.supersede(id);
        }
        await this.mark(id, 'success', description, url);
        await this.retire('Replaced by a later deployment', id);
    }
    async supersede(id) {
        await this.retire('Superseded', id);
        await this.mark(id, 'inactive', 'Superseded');
    }
    /** A runner that was lost could not close its deployment, so the next run closes it. */
    async closeAbandoned(before) {
        const previous = (await this.#newestFirst()).find(({ id }) => id < before);
        if (previous && (await this.#stateOf(previous.id)) === 'in_progress') {
            await this.mark(previous.id, 'failure', 'A later run began before this one had a result');
        }
    }
    /** GitHub retires no transient deployment by itself. Failures stay, as the record of what broke. */
    async retire(description, before = Infinity) {
        const active = [];
        for (const { id } of await this.#newestFirst()) {
            if (id >= before)
                continue;
            const state = await this.#stateOf(id);
            // They are retired oldest first, so nothing before an inactive one is still active.
            if (state === 'inactive')
                break;
            if (state !== 'failure')
                active.unshift(id);
        }
        for (const id of active)
            await this.mark(id, 'inactive', description);
    }
    async #newestFirst() {
        const { environment, previewOwner } = this;
        const all = (await this.github.list(DEPLOYMENT, `GET ${DEPLOYMENTS}`, {
            environment,
        }));
        return all.filter(({ payload }) => payload?.previewOwner === previewOwner).sort(byNewest);
    }
    async #stateOf(id) {
        const statuses = await this.github.list(STATUS, `GET ${STATUSES}`, { deployment_id: id });
        return statuses.sort(byNewest)[0]?.state ?? 'in_progress';
    }
}
function byNewest(a, b) {
    return b.id - a.id;
}

// EXTERNAL MODULE: ./src/previews/formats.ts
var formats = __webpack_require__(7801);
;// CONCATENATED MODULE: ./src/previews/announcer.ts







/** Tells a pull request about one preview, by its comment and its Deployment. Errors are warnings. */
class Announcer {
    id;
    intent;
    services;
    /** Set once the run has found that the preview must go. */
    isRemoving = false;
    /** The pull request's head, when this run stood aside and found no preview. */
    undeployedHead;
    #deployments;
    /** Settles when the opening words are out, so that the last word cannot overtake them. */
    #opening;
    #deploymentId;
    /** The head that this run's comment is about, once that is posted. */
    #head;
    constructor(id, intent, services) {
        this.id = id;
        this.intent = intent;
        this.services = services;
        const { github, run } = services;
        this.#deployments = new Deployments(github, run, (0,formats/* previewName */.gz)(id), (0,formats/* previewOwner */.o0)(id));
    }
    async deploying(preview) {
        const { clock, redactor, run } = this.services;
        // Throws in a cancelled run, which has had its last word and would close nothing opened now.
        await clock.sleep(0);
        const { commit } = preview;
        const text = `${(0,formats/* headLine */.jR)(commit)}\n${(0,summary/* renderDeploying */.Mu)(redactor.data(preview), run)}`;
        this.#opening = Promise.all([
            this.#comment({ text }).then((isPosted) => (this.#head = isPosted ? commit : undefined)),
            this.#warning(this.#openDeployment(commit)),
        ]);
        await this.#opening;
    }
    /** Whether the comment shows that a run for this head has begun. */
    async hasRunFor(head) {
        if (!this.intent.pullRequests.comment)
            return false;
        const { id, services } = this;
        const reading = (0,comments/* ourComment */.Q2)(services.github, id.pullRequest, (0,formats/* previewMarker */.fh)(id));
        return (0,formats/* headOf */.Uo)((await reading.catch(() => undefined))?.body ?? '') === head;
    }
    /** `report` is final and redacted. */
    async finish(report) {
        await this.#opening;
        await Promise.all([this.#warning(this.#closeDeployment(report)), this.#closeComment(report)]);
    }
    async #openDeployment(commit) {
        const id = (this.#deploymentId = await this.#deployments.create(commit));
        await this.#deployments.mark(id, 'in_progress', 'Deploying');
        await this.#deployments.closeAbandoned(id);
    }
    async #closeDeployment(report) {
        const { status, preview } = report;
        const id = this.#deploymentId;
        if (status === 'deleted' || (0,entries/* isBeingDeleted */.vx)(report))
            return this.#deployments.retire('Removed');
        if (id === undefined)
            return;
        if (status === 'superseded')
            return this.#deployments.supersede(id);
        if ((0,core_status/* isRed */.iI)(status) || status === 'skipped') {
            return this.#deployments.mark(id, 'failure', `Not ready: ${status}`);
        }
        await this.#deployments.succeed(id, `The preview is ${status}`, preview?.url);
    }
    async #closeComment(report) {
        const text = (0,summary/* renderComment */.wQ)(report, this.services.run);
        const head = this.#head;
        // In both cases the preview is as this run found it, and so its comment is still true.
        const isLeftAlone = report.status === 'superseded' ||
            (this.isRemoving && report.status === 'cancelled' && !(0,entries/* isBeingDeleted */.vx)(report));
        if (this.isRemoving && !isLeftAlone) {
            // A pull request that never had a preview hears nothing of its removal.
            await this.#comment({ text, onlyIf: (body) => body !== undefined });
        }
        else if (head) {
            // A run for a newer head has the last word.
            const onlyIf = (body = '') => ((0,formats/* headOf */.Uo)(body) ?? head) === head;
            await this.#comment({ text: `${(0,formats/* headLine */.jR)(head)}\n${text}`, onlyIf });
        }
        else if (this.undeployedHead) {
            // The run for that head may have begun by now.
            await this.#comment({ text, onlyIf: (body = '') => (0,formats/* headOf */.Uo)(body) !== this.undeployedHead });
        }
        else if (!isLeftAlone) {
            await this.#comment({ text });
        }
    }
    async #comment(update) {
        if (!this.intent.pullRequests.comment)
            return false;
        const { github, log } = this.services;
        const marker = (0,formats/* previewMarker */.fh)(this.id);
        return (0,comments/* putComment */.jW)(github, log, { pullRequest: this.id.pullRequest, marker, ...update });
    }
    async #warning(work) {
        await work.catch((error) => this.services.log.warn((0,errors/* problemWith */.CO)('The GitHub Deployment', 'deployments: write', error)));
    }
}


/***/ }),

/***/ 3619:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Aw: () => (/* binding */ shapePreview),
/* harmony export */   PE: () => (/* binding */ deploymentOf),
/* harmony export */   _$: () => (/* binding */ whilePullRequest),
/* harmony export */   c6: () => (/* binding */ removalOf),
/* harmony export */   tM: () => (/* binding */ whyUnwanted),
/* harmony export */   yP: () => (/* binding */ needsClusterDetails)
/* harmony export */ });
/* harmony import */ var _kinds_fields_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7522);
/* harmony import */ var _formats_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7801);


function shapePreview(intent, source, cluster) {
    const { id, branch, commit } = source;
    const name = (0,_formats_js__WEBPACK_IMPORTED_MODULE_1__/* .previewName */ .gz)(id);
    const values = { cluster, pr: { number: id.pullRequest }, preview: { name } };
    // The inputs were checked to hold exactly one.
    const [{ path, prune, ...given }] = intent.contents.fill(values).fluxConfigurations;
    const url = intent.pullRequests.previewUrl?.fill(values);
    const namespace = given.namespace ?? name;
    const variables = {
        PR_NUMBER: String(id.pullRequest),
        PREVIEW_NAME: name,
        PREVIEW_NAMESPACE: namespace,
        PREVIEW_HOST: url === undefined ? '' : new URL(url).hostname,
        COMMIT_SHA: commit,
        PREVIEW_OWNER: (0,_formats_js__WEBPACK_IMPORTED_MODULE_1__/* .previewOwner */ .o0)(id),
    };
    // Always the whole set, so that nothing lingers from the inputs of an earlier push.
    const kustomizations = given.kustomizations ?? { app: { path, prune } };
    const isPinned = followsPullRequest(given, source);
    return {
        spec: {
            ...given,
            name,
            namespace,
            scope: given.scope ?? 'namespace',
            source: isPinned ? { ...given.source, repositoryRef: { branch, commit } } : given.source,
            kustomizations: Object.fromEntries(Object.entries(kustomizations).map(([key, entry]) => [key, { ...entry, prune: true }])),
            substitute: { ...given.substitute, ...variables },
            owner: variables.PREVIEW_OWNER,
        },
        url,
        givenHead: isPinned ? given.source.repositoryRef?.commit : undefined,
        warnings: warningsAbout(given, Object.values(kustomizations), variables),
    };
}
/** The Intent that `apply` needs to deploy the preview. */
function deploymentOf(intent, source) {
    const prefix = `${source.id.service}/`;
    return {
        ...intent,
        contents: {
            needsClusterDetails: needsClusterDetails(intent),
            fill: ({ cluster }) => ({
                extensions: [],
                fluxConfigurations: [shapePreview(intent, source, cluster).spec],
            }),
        },
        waiting: {
            ...intent.waiting,
            waitFor: intent.waiting.waitFor.map((name) => name.startsWith(prefix) ? name.slice(prefix.length) : name),
        },
    };
}
/** The Intent that `delete` needs to remove the preview: from every cluster at once, and nothing else. */
function removalOf(intent, id) {
    const everything = { amount: 100, isPercentage: true };
    const spec = {
        name: (0,_formats_js__WEBPACK_IMPORTED_MODULE_1__/* .previewName */ .gz)(id),
        owner: (0,_formats_js__WEBPACK_IMPORTED_MODULE_1__/* .previewOwner */ .o0)(id),
        source: {},
        dependsOn: [],
        waitForReconciliation: true,
    };
    return {
        ...intent,
        contents: {
            needsClusterDetails: false,
            fill: () => ({ extensions: [], fluxConfigurations: [spec] }),
        },
        waiting: { ...intent.waiting, waitFor: [] },
        fleet: {
            ...intent.fleet,
            waves: { by: 'size', sizes: [everything] },
            bakeTimeMs: 0,
            maxFailures: everything,
        },
    };
}
function needsClusterDetails({ contents, pullRequests }) {
    return contents.needsClusterDetails || pullRequests.previewUrl?.needsClusterDetails === true;
}
/** Another repository, another kind of source or another ref is the user's choice, and stays. */
function followsPullRequest({ sourceKind, source }, head) {
    const { branch = head.branch, tag, semver } = source.repositoryRef ?? {};
    return ((sourceKind ?? 'GitRepository') === 'GitRepository' &&
        (source.url === undefined || head.isThisRepository(source.url)) &&
        branch === head.branch &&
        !tag &&
        !semver);
}
function warningsAbout(given, kustomizations, variables) {
    const warnings = [];
    if (given.scope === 'cluster') {
        warnings.push({
            object: 'scope',
            message: "With `cluster`, a preview can take over another environment's objects, and prune them when it is removed.",
            remedy: 'Leave `scope` out, and put `namespace: ${PREVIEW_NAMESPACE}` in the overlay.',
        });
    }
    if (kustomizations.some(({ prune }) => prune === false)) {
        warnings.push({
            object: 'prune',
            message: 'A preview always prunes, or its workloads would outlive it. `false` is ignored.',
        });
    }
    const substitutes = [
        given.substitute,
        given.substituteSecrets,
        ...kustomizations.map((k) => k.postBuild?.substitute),
    ];
    for (const [name, value] of Object.entries(variables)) {
        if (substitutes.every((substitute) => (substitute?.[name] ?? value) === value))
            continue;
        warnings.push({
            object: 'substitute',
            message: `A preview sets ${name} itself, so the value given for it is ignored.`,
        });
    }
    return warnings;
}
/** Why the pull request should have no preview, as the end of a sentence. Nothing if it should have one. */
function whyUnwanted(pullRequest, intent) {
    const { previewLabel } = intent.pullRequests;
    const { number, isOpen, labels } = pullRequest;
    if (!isOpen)
        return `pull request #${number} is closed`;
    if (previewLabel === undefined || labels.some((label) => (0,_kinds_fields_js__WEBPACK_IMPORTED_MODULE_0__/* .sameText */ .QV)(label, previewLabel))) {
        return undefined;
    }
    return `pull request #${number} does not have the label "${previewLabel}"`;
}
/**
 * Looks at the pull request again before each write to the preview. Minutes can pass before one
 * (Flux is installed, an operation is joined), and a later run may have acted by then.
 */
function whilePullRequest(number, isStillWanted) {
    const superseded = `Pull request #${number} changed while this run was under way, so the preview is left to the run for that change.`;
    return async (resource, work) => resource.isImplicit || (await isStillWanted(work)) ? undefined : { superseded };
}


/***/ }),

/***/ 5933:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   GY: () => (/* binding */ previewsOnAll),
/* harmony export */   bn: () => (/* binding */ previewsOn),
/* harmony export */   bq: () => (/* binding */ previewServices),
/* harmony export */   oz: () => (/* binding */ OpenPullRequests)
/* harmony export */ });
/* harmony import */ var p_limit__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(370);
/* harmony import */ var _core_clock_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(2257);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(652);
/* harmony import */ var _engine_fleet_selection_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(9191);
/* harmony import */ var _kinds_flux_configuration_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(3985);
/* harmony import */ var _kinds_resource_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(431);
/* harmony import */ var _services_github_pull_requests_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(8318);
/* harmony import */ var _formats_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(7801);








function previewServices({ run, ...others }) {
    if (run)
        return { ...others, run };
    throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .Failure */ .HR({ message: 'Previews need a GitHub workflow run, which names the repository.' });
}
/** This repository's previews on one cluster. Each has both our mark and the name that the mark implies. */
async function previewsOn(cluster, intent, services) {
    const arm = (0,_engine_fleet_selection_js__WEBPACK_IMPORTED_MODULE_2__/* .armFor */ .If)(intent, services);
    const configurations = await arm.listFlux(cluster, _kinds_resource_js__WEBPACK_IMPORTED_MODULE_4__/* .API_VERSION */ .mG);
    // A mistyped cluster also lists nothing, and must not pass for a clean one.
    if (configurations.length === 0 && (await isMissing(arm, cluster))) {
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .Failure */ .HR({
            object: `Cluster ${cluster.name}`,
            message: `There is no such ${cluster.type} resource in resource group ${cluster.resourceGroup}.`,
            remedy: 'Check `subscription-id`, `resource-group`, `cluster-name` and `cluster-type`.',
        });
    }
    return configurations.flatMap(({ name, properties, systemData }) => {
        const id = (0,_formats_js__WEBPACK_IMPORTED_MODULE_6__/* .parsePreviewOwner */ .rI)((0,_kinds_flux_configuration_js__WEBPACK_IMPORTED_MODULE_3__/* .ownerOf */ .bf)(properties?.kustomizations) ?? '');
        if (id?.repositoryId !== services.run.repositoryId || (0,_formats_js__WEBPACK_IMPORTED_MODULE_6__/* .previewName */ .gz)(id) !== name)
            return [];
        const [first] = Object.values(properties?.kustomizations ?? {});
        const commit = first?.postBuild?.substitute?.COMMIT_SHA ?? '';
        const changedAt = Date.parse(systemData?.lastModifiedAt ?? '');
        return [{ id, namespace: properties?.namespace ?? name, cluster, commit, changedAt }];
    });
}
async function previewsOnAll(clusters, intent, services) {
    const limit = (0,p_limit__WEBPACK_IMPORTED_MODULE_7__/* ["default"] */ .A)(intent.fleet.maxParallel);
    return (await limit.map(clusters, (cluster) => previewsOn(cluster, intent, services))).flat();
}
/** A role for Flux configurations alone may not read the cluster, and need not. */
async function isMissing(arm, cluster) {
    const reading = arm.getCluster(cluster).then((live) => live === undefined);
    return (await (0,_core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .ignoring */ .O_)(reading, (failure) => failure instanceof _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .Forbidden */ .cw)) ?? false;
}
/** At most 360 requests an hour, of the 1,000 that a repository's jobs share. */
const PAUSE_PER_PAGE = 10 * _core_clock_js__WEBPACK_IMPORTED_MODULE_0__/* .SECOND */ .Z2;
const PAGE_SIZE = 100;
/** The repository's open pull requests. One listing answers everyone who was waiting when it began. */
class OpenPullRequests {
    github;
    clock;
    #next;
    #nextAt = 0;
    #listings = 0;
    constructor(github, clock) {
        this.github = github;
        this.clock = clock;
    }
    /** As they are at some moment after this call, so that a write never rests on an old listing. */
    fresh() {
        return (this.#next ??= this.#list());
    }
    async #list() {
        await this.clock.sleep(Math.max(0, this.#nextAt - this.clock.now()));
        this.#next = undefined;
        const startedAt = this.clock.now();
        // The first listing finds what is due, and the second follows at once to confirm it.
        const pauseMs = this.#listings++ === 0 ? 0 : PAUSE_PER_PAGE;
        this.#nextAt = startedAt + pauseMs;
        const open = await (0,_services_github_pull_requests_js__WEBPACK_IMPORTED_MODULE_5__/* .listOpenPullRequests */ .o)(this.github);
        this.#nextAt = startedAt + pauseMs * Math.max(1, Math.ceil(open.length / PAGE_SIZE));
        return new Map(open.map((pullRequest) => [pullRequest.number, pullRequest]));
    }
}


/***/ }),

/***/ 8318:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   T: () => (/* binding */ getPullRequest),
/* harmony export */   o: () => (/* binding */ listOpenPullRequests)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(2857);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(652);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7023);



const REPOSITORY = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ id: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig() });
const PULL_REQUEST = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    number: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig(),
    state: zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n(['open', 'closed']),
    user: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ login: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP() }).nullable(),
    labels: zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ name: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP() })),
    // `repo` is null once a fork is deleted.
    head: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ ref: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), sha: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP(), repo: REPOSITORY.nullable() }),
    base: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ repo: REPOSITORY }),
});
/** Never cached, and never a guess: whatever keeps GitHub from answering is a Failure. */
async function getPullRequest(github, number) {
    try {
        const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}';
        return toPullRequest(await github.request(PULL_REQUEST, route, { pull_number: number }));
    }
    catch (error) {
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .Failure */ .HR((0,_errors_js__WEBPACK_IMPORTED_MODULE_1__/* .problemWith */ .CO)(`Pull request #${number}`, 'pull-requests: write', error));
    }
}
/**
 * One request for each 100. A pull request that closes meanwhile moves the later ones up, so an
 * open one can slip between two pages: absence from a list of several pages is no proof.
 */
async function listOpenPullRequests(github) {
    try {
        const route = 'GET /repos/{owner}/{repo}/pulls';
        return (await github.list(PULL_REQUEST, route, { state: 'open' })).map(toPullRequest);
    }
    catch (error) {
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .Failure */ .HR((0,_errors_js__WEBPACK_IMPORTED_MODULE_1__/* .problemWith */ .CO)('The open pull requests', 'pull-requests: write', error));
    }
}
function toPullRequest(wire) {
    const { number, state, user, labels, head, base } = wire;
    return {
        number,
        isOpen: state === 'open',
        isFork: head.repo?.id !== base.repo.id,
        isFromDependabot: user?.login === 'dependabot[bot]',
        labels: labels.map(({ name }) => name),
        branch: head.ref,
        commit: head.sha,
    };
}


/***/ })

};
