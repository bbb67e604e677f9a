export const id = 717;
export const ids = [717];
export const modules = {

/***/ 2717:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Preview: () => (/* binding */ Preview)
/* harmony export */ });
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(652);
/* harmony import */ var _engine_fleet_selection_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9191);
/* harmony import */ var _engine_rollout_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(3522);
/* harmony import */ var _services_github_pull_requests_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8318);
/* harmony import */ var _announcer_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(9430);
/* harmony import */ var _desired_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(3619);
/* harmony import */ var _formats_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(7801);
/* harmony import */ var _inventory_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(5933);








const FORK = "A fork's pull request gets no preview, because its manifests would run in the cluster.";
const DEPENDABOT = "Dependabot's pull requests get a preview only when they have the `preview-label`.";
/** Makes the preview match the pull request as it is now, whatever the event says. */
class Preview {
    intent;
    #preview;
    #note;
    /** The deployment, or the removal that has taken its place. */
    #rollout;
    services;
    constructor(intent, services) {
        this.intent = intent;
        this.services = (0,_inventory_js__WEBPACK_IMPORTED_MODULE_7__/* .previewServices */ .bq)(services);
    }
    async run() {
        const { intent, services } = this;
        const { github, run } = services;
        const number = pullRequestNumber(intent, services);
        const event = run.pullRequest?.number === number ? run.pullRequest : undefined;
        if (event?.isFork)
            return this.#end('skipped', FORK);
        const pullRequest = await (0,_services_github_pull_requests_js__WEBPACK_IMPORTED_MODULE_3__/* .getPullRequest */ .T)(github, number);
        const unwanted = (0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .whyUnwanted */ .tM)(pullRequest, intent);
        if (pullRequest.isFork)
            return this.#end('skipped', FORK);
        // Dependabot's runs get no secrets, so they may be unable to look for a preview that a label once allowed.
        const isBarred = intent.pullRequests.previewLabel === undefined || (unwanted && intent.missingInputs);
        if (pullRequest.isFromDependabot && isBarred)
            return this.#end('skipped', DEPENDABOT);
        if (intent.missingInputs)
            throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .Failure */ .HR(intent.missingInputs);
        const [service] = intent.configurationNames;
        const id = { repositoryId: run.repositoryId, service, pullRequest: number };
        const announcer = new _announcer_js__WEBPACK_IMPORTED_MODULE_4__/* .Announcer */ .e(id, intent, services);
        const isLate = !unwanted && event !== undefined && run.commit !== pullRequest.commit;
        if (isLate && (await announcer.hasRunFor(pullRequest.commit))) {
            return this.#end('superseded', headMoved(pullRequest));
        }
        services.onReport((report) => announcer.finish(report));
        if (unwanted)
            announcer.isRemoving = true;
        const placement = { ...(await place(id, pullRequest, intent, services)), announcer };
        if (unwanted)
            return this.#remove(placement, unwanted);
        const outcome = await this.#deploy(placement, pullRequest, isLate);
        if (outcome.status === 'superseded')
            await this.#warnIfAbsent(placement);
        return outcome;
    }
    details() {
        const { notes = [], ...rest } = this.#rollout?.details() ?? {};
        const preview = this.#rollout?.superseded && this.#preview
            ? { ...this.#preview, url: undefined }
            : this.#preview;
        return { ...rest, notes: this.#note ? [this.#note, ...notes] : notes, preview };
    }
    async #deploy(placement, pullRequest, isLate) {
        const { services } = this;
        const { intent, shape, source, announcer } = placement;
        this.#preview = describe(placement);
        if (isLate || (await isForEarlierHead(shape, pullRequest, services))) {
            return this.#end('superseded', headMoved(pullRequest));
        }
        const overLimit = await whyOverLimit(placement, services);
        if (overLimit) {
            services.log.warn(overLimit);
            return { status: 'skipped' };
        }
        for (const warning of shape.warnings)
            services.log.warn(warning);
        this.#preview = { ...this.#preview, url: shape.url };
        await announcer.deploying(this.#preview);
        this.#rollout = new _engine_rollout_js__WEBPACK_IMPORTED_MODULE_2__/* .Rollout */ .m((0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .deploymentOf */ .PE)(intent, source), services, {
            goal: 'present',
            beforeWrite: (0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .whilePullRequest */ ._$)(pullRequest.number, async () => {
                const now = await (0,_services_github_pull_requests_js__WEBPACK_IMPORTED_MODULE_3__/* .getPullRequest */ .T)(services.github, pullRequest.number);
                return now.commit === pullRequest.commit && !(0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .whyUnwanted */ .tM)(now, intent);
            }),
        });
        const outcome = await this.#rollout.run();
        // The run for `closed` may have come and gone while this one was deploying.
        const now = await (0,_services_github_pull_requests_js__WEBPACK_IMPORTED_MODULE_3__/* .getPullRequest */ .T)(services.github, pullRequest.number).catch((error) => services.log.warn({
            ...(0,_core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .problemOf */ .Zw)(error),
            remedy: 'If it was closed while this run deployed, `command: sweep` removes the preview.',
        }));
        const unwanted = now && (0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .whyUnwanted */ .tM)(now, intent);
        if (!unwanted)
            return outcome;
        announcer.isRemoving = true;
        return this.#remove(placement, unwanted);
    }
    #remove(placement, reason) {
        const { services } = this;
        const { intent } = placement;
        const { id } = placement.source;
        this.#note = `No preview is wanted: ${reason}.`;
        services.log.info(this.#note);
        this.#preview = describe(placement);
        this.#rollout = new _engine_rollout_js__WEBPACK_IMPORTED_MODULE_2__/* .Rollout */ .m((0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .removalOf */ .c6)(intent, id), services, {
            goal: 'absent',
            beforeWrite: (0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .whilePullRequest */ ._$)(id.pullRequest, async () => Boolean((0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .whyUnwanted */ .tM)(await (0,_services_github_pull_requests_js__WEBPACK_IMPORTED_MODULE_3__/* .getPullRequest */ .T)(services.github, id.pullRequest), intent))),
        });
        return this.#rollout.run();
    }
    /** A push that a job's own token made, or that has conflicts, starts no run to deploy the new head. */
    async #warnIfAbsent({ clusters, intent, source, announcer }) {
        const owner = (0,_formats_js__WEBPACK_IMPORTED_MODULE_6__/* .previewOwner */ .o0)(source.id);
        const previews = await (0,_inventory_js__WEBPACK_IMPORTED_MODULE_7__/* .previewsOnAll */ .GY)(clusters, intent, this.services);
        if (previews.filter(({ id }) => (0,_formats_js__WEBPACK_IMPORTED_MODULE_6__/* .previewOwner */ .o0)(id) === owner).length === clusters.length)
            return;
        announcer.undeployedHead = source.commit;
        this.services.log.warn({
            isProminent: true,
            message: `Pull request #${source.id.pullRequest} has no preview: it has a newer head than this run's, and no run has deployed that yet.`,
            remedy: "GitHub starts no run for a push by a job's own token, or while there are conflicts. If none comes, push again.",
        });
    }
    #end(status, note) {
        this.services.log.info(note);
        this.#note = note;
        return { status };
    }
}
function pullRequestNumber(intent, { run }) {
    const number = intent.pullRequests.number ?? run.pullRequest?.number;
    if (number !== undefined)
        return number;
    throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .Failure */ .HR({
        object: 'pull-request',
        message: `A preview needs a pull request, and this ${run.eventName} event names none.`,
        remedy: 'Run on `pull_request` events, or give its number in the `pull-request` input.',
    });
}
async function place(id, { branch, commit }, intent, services) {
    const { history, run } = services;
    const isThisRepository = (url) => history.repositoryAt(url) === run.repository;
    const source = { id, branch, commit, isThisRepository };
    const clusters = await (0,_engine_fleet_selection_js__WEBPACK_IMPORTED_MODULE_1__/* .selectClusters */ .oK)(intent, services);
    const [first] = clusters;
    const arm = (0,_engine_fleet_selection_js__WEBPACK_IMPORTED_MODULE_1__/* .armFor */ .If)(intent, services);
    const details = first && (0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .needsClusterDetails */ .yP)(intent) ? await arm.getCluster(first) : undefined;
    const shape = (0,_desired_js__WEBPACK_IMPORTED_MODULE_5__/* .shapePreview */ .Aw)(intent, source, first && (0,_engine_fleet_selection_js__WEBPACK_IMPORTED_MODULE_1__/* .withDetails */ .FE)(first, details));
    return { intent: { ...intent, selection: { by: 'id', clusters } }, clusters, source, shape };
}
/** Where the event does not say which head was built (`workflow_run`), the `commit` input can. */
async function isForEarlierHead({ givenHead }, pullRequest, { history, run }) {
    if (givenHead === undefined || pullRequest.commit.startsWith(givenHead))
        return false;
    const whole = await history.resolve(run.repository, givenHead);
    // `github.sha` is the run's own commit, or a merge commit on top of the head. Neither was ever a head.
    const isMistake = !whole ||
        whole === run.commit ||
        (await history.contains(run.repository, whole, pullRequest.commit));
    if (!isMistake)
        return true;
    throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .Failure */ .HR({
        object: 'commit',
        message: `${givenHead} is not the head of pull request #${pullRequest.number}.`,
        remedy: 'Leave `commit` out, or give the head that was built. `github.sha` is another commit.',
    });
}
/** `max-previews` counts pull requests, so one that is in keeps its place and gets all of its services. */
async function whyOverLimit({ clusters, intent, source }, services) {
    const { maxPreviews } = intent.pullRequests;
    if (maxPreviews === undefined)
        return undefined;
    const previews = await (0,_inventory_js__WEBPACK_IMPORTED_MODULE_7__/* .previewsOnAll */ .GY)(clusters, intent, services);
    const holders = new Set(previews.map(({ id }) => id.pullRequest));
    if (holders.has(source.id.pullRequest) || holders.size < maxPreviews)
        return undefined;
    const numbers = [...holders].sort((a, b) => a - b).join(', ');
    return {
        object: 'max-previews',
        message: `No preview was made: the limit is ${maxPreviews}, and these pull requests have one: ${numbers}.`,
        remedy: 'Close one of them, or run `command: sweep` if some are closed. Then run this job again.',
    };
}
function headMoved({ number, commit }) {
    return `Pull request #${number} has moved on to ${commit.slice(0, 7)}. Nothing was written: the run for that commit deploys it.`;
}
function describe({ shape, source }) {
    const { name, namespace } = shape.spec;
    return { pullRequest: source.id.pullRequest, name, namespace, commit: source.commit };
}


/***/ })

};
