export const id = 993;
export const ids = [993];
export const modules = {

/***/ 993:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Sweep: () => (/* binding */ Sweep)
/* harmony export */ });
/* harmony import */ var p_limit__WEBPACK_IMPORTED_MODULE_13__ = __webpack_require__(370);
/* harmony import */ var _core_clock_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(2257);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(652);
/* harmony import */ var _engine_cluster_run_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(658);
/* harmony import */ var _engine_fleet_selection_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(9191);
/* harmony import */ var _engine_job_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(4413);
/* harmony import */ var _engine_rollout_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(3522);
/* harmony import */ var _engine_wait_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(641);
/* harmony import */ var _kinds_resource_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(431);
/* harmony import */ var _report_entries_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(8682);
/* harmony import */ var _announcer_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(9430);
/* harmony import */ var _desired_js__WEBPACK_IMPORTED_MODULE_10__ = __webpack_require__(3619);
/* harmony import */ var _formats_js__WEBPACK_IMPORTED_MODULE_11__ = __webpack_require__(7801);
/* harmony import */ var _inventory_js__WEBPACK_IMPORTED_MODULE_12__ = __webpack_require__(5933);














/** Each waits minutes for Azure, and together they poll within a subscription's quota for reads. */
const MAX_REMOVALS_AT_ONCE = 100;
/** Telling a pull request takes about 7 requests, of the 1,000 an hour that a repository's jobs share. */
const MAX_ANNOUNCEMENTS = 60;
const MAX_LISTING_AGE = 15 * _core_clock_js__WEBPACK_IMPORTED_MODULE_0__/* .SECOND */ .Z2;
/** Removes this repository's previews that are no longer wanted, or that have expired. */
class Sweep {
    intent;
    #open;
    #polling;
    #unreadable = new Map();
    #note;
    #removals = [];
    services;
    constructor(intent, services) {
        this.intent = intent;
        this.services = (0,_inventory_js__WEBPACK_IMPORTED_MODULE_12__/* .previewServices */ .bq)(services);
        this.#open = new _inventory_js__WEBPACK_IMPORTED_MODULE_12__/* .OpenPullRequests */ .oz(services.github, services.clock);
        this.#polling = new _engine_wait_js__WEBPACK_IMPORTED_MODULE_6__/* .Polling */ .A(services.clock, intent.waiting.pollIntervalMs);
    }
    async run() {
        const { log } = this.services;
        const previews = await this.#findPreviews();
        const removals = previews.length > 0 ? await this.#chooseRemovals(previews) : [];
        this.#removals = removals;
        this.#note = `Previews found: ${previews.length}. Due for removal: ${removals.length}.`;
        log.info(this.#note);
        if (removals.length > MAX_ANNOUNCEMENTS) {
            log.warn({
                message: `To stay within GitHub's hourly quota, ${MAX_ANNOUNCEMENTS} of the ${removals.length} removals are told to their pull request. The others keep their old comment and Deployment.`,
            });
        }
        await (0,p_limit__WEBPACK_IMPORTED_MODULE_13__/* ["default"] */ .A)(MAX_REMOVALS_AT_ONCE).map(removals, (removal, index) => this.#remove(removal, index < MAX_ANNOUNCEMENTS));
        return (0,_engine_job_js__WEBPACK_IMPORTED_MODULE_4__/* .worstOutcome */ .Om)([...this.#unreadable.values(), ...removals.map(({ state }) => state)]);
    }
    /** Each cluster appears once, with all the removals that were on it. */
    details() {
        const parts = this.#removals.map(detailsOf);
        const visits = [
            ...Array.from(this.#unreadable, ([cluster, outcome]) => (0,_engine_cluster_run_js__WEBPACK_IMPORTED_MODULE_2__/* .clusterReport */ .L)(cluster, outcome)),
            ...parts.flatMap(({ clusters = [] }) => clusters),
        ];
        const clusters = (0,_report_entries_js__WEBPACK_IMPORTED_MODULE_8__/* .groupBy */ .$z)(visits, ({ id }) => id).map((group) => ({
            ...group[0],
            ...(0,_engine_job_js__WEBPACK_IMPORTED_MODULE_4__/* .worstOutcome */ .Om)(group),
            durationMs: Math.max(...group.map(({ durationMs }) => durationMs)),
            resources: group.flatMap(({ resources }) => resources),
        }));
        const notes = new Set([this.#note ?? [], parts.flatMap((part) => part.notes ?? [])].flat());
        return { clusters, notes: [...notes] };
    }
    /** A cluster that cannot be read fails the run, but does not keep the others from being swept. */
    async #findPreviews() {
        const { intent, services } = this;
        const clusters = await (0,_engine_fleet_selection_js__WEBPACK_IMPORTED_MODULE_3__/* .selectClusters */ .oK)(intent, services);
        const lists = await (0,p_limit__WEBPACK_IMPORTED_MODULE_13__/* ["default"] */ .A)(intent.fleet.maxParallel).map(clusters, (cluster) => (0,_inventory_js__WEBPACK_IMPORTED_MODULE_12__/* .previewsOn */ .bn)(cluster, intent, services).catch((error) => {
            this.#unreadable.set(cluster, (0,_engine_job_js__WEBPACK_IMPORTED_MODULE_4__/* .outcomeOfError */ .Sg)(error));
            return [];
        }));
        const names = intent.configurationNames;
        const previews = lists
            .flat()
            .filter(({ id }) => names.length === 0 || names.includes(id.service));
        return (0,_report_entries_js__WEBPACK_IMPORTED_MODULE_8__/* .groupBy */ .$z)(previews, ({ id }) => (0,_formats_js__WEBPACK_IMPORTED_MODULE_11__/* .previewOwner */ .o0)(id));
    }
    /** Open pull requests come first and then the newest, since those are the ones that people look at. */
    async #chooseRemovals(previews) {
        const open = await this.#open.fresh().catch((error) => {
            if (error instanceof _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .Cancelled */ .cJ)
                throw error;
            const problem = (0,_core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .problemOf */ .Zw)(error);
            throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .Failure */ .HR({ ...problem, message: `${problem.message} (nothing was removed)` });
        });
        const removals = previews.flatMap((copies) => {
            const [{ id }] = copies;
            const pullRequest = open.get(id.pullRequest);
            const reason = pullRequest
                ? ((0,_desired_js__WEBPACK_IMPORTED_MODULE_10__/* .whyUnwanted */ .tM)(pullRequest, this.intent) ?? this.#whyExpired(copies))
                : `pull request #${id.pullRequest} is closed`;
            const note = `${(0,_formats_js__WEBPACK_IMPORTED_MODULE_11__/* .previewName */ .gz)(id)} is due for removal: ${reason}.`;
            return reason ? [{ copies, pullRequest, note, state: 'pending' }] : [];
        });
        const numberOf = ({ copies }) => copies[0].id.pullRequest;
        return removals.sort((a, b) => +!a.pullRequest - +!b.pullRequest || numberOf(b) - numberOf(a));
    }
    #whyExpired(copies) {
        const { clock, log } = this.services;
        const ttl = this.intent.pullRequests.previewTtlMs;
        if (ttl === undefined)
            return undefined;
        const age = clock.now() - Math.max(...copies.map(({ changedAt }) => changedAt));
        if (Number.isNaN(age)) {
            const message = 'Azure does not say when it last changed, so `preview-ttl` cannot apply to it.';
            log.warn({ object: (0,_formats_js__WEBPACK_IMPORTED_MODULE_11__/* .previewName */ .gz)(copies[0].id), message });
        }
        return age > ttl
            ? `it last changed more than ${(0,_core_clock_js__WEBPACK_IMPORTED_MODULE_0__/* .formatDuration */ .a3)(ttl)} ago, and the next push brings it back`
            : undefined;
    }
    async #remove(removal, isAnnounced) {
        const { intent, services } = this;
        const { copies } = removal;
        const { id } = copies[0];
        services.log.info(removal.note);
        const announce = isAnnounced ? this.#announcement(removal) : undefined;
        const selection = { by: 'id', clusters: copies.map(({ cluster }) => cluster) };
        removal.rollout = new _engine_rollout_js__WEBPACK_IMPORTED_MODULE_5__/* .Rollout */ .m((0,_desired_js__WEBPACK_IMPORTED_MODULE_10__/* .removalOf */ .c6)({ ...intent, selection }, id), services, {
            goal: 'absent',
            polling: this.#polling,
            beforeWrite: (0,_desired_js__WEBPACK_IMPORTED_MODULE_10__/* .whilePullRequest */ ._$)(id.pullRequest, (work) => this.#isStillDue(removal, work)),
        });
        removal.state = 'running';
        removal.state = await removal.rollout.run();
        await announce?.();
    }
    /** The pull request is told once: as its removal ends, or as the run does if that comes first. */
    #announcement(removal) {
        const { clock, redactor, onReport } = this.services;
        const announcer = new _announcer_js__WEBPACK_IMPORTED_MODULE_9__/* .Announcer */ .e(removal.copies[0].id, this.intent, this.services);
        announcer.isRemoving = true;
        const startedAt = clock.now();
        let told;
        const tell = () => {
            const durationMs = clock.now() - startedAt;
            const report = (0,_engine_job_js__WEBPACK_IMPORTED_MODULE_4__/* .reportOf */ .EI)('preview', (0,_engine_job_js__WEBPACK_IMPORTED_MODULE_4__/* .reported */ .Y6)(removal.state), detailsOf(removal), durationMs);
            return (told ??= announcer.finish(redactor.data(report)));
        };
        onReport(tell);
        return tell;
    }
    /** The listing may have had to wait for its turn, so the configuration is read again after it. */
    async #isStillDue({ copies, pullRequest: before }, work) {
        const { intent, services } = this;
        const { clock } = services;
        const copy = copies.find(({ cluster }) => cluster === work.cluster);
        if (!copy)
            return false;
        const now = (await this.#open.fresh()).get(copy.id.pullRequest);
        const listedAt = clock.now();
        const live = await work.arm.getFlux(copy.cluster, (0,_formats_js__WEBPACK_IMPORTED_MODULE_11__/* .previewName */ .gz)(copy.id), _kinds_resource_js__WEBPACK_IMPORTED_MODULE_7__/* .API_VERSION */ .mG);
        if (clock.now() - listedAt > MAX_LISTING_AGE) {
            throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .TransientError */ .N_({
                message: 'The pull request may have changed while Azure answered.',
            });
        }
        if (!now || (0,_desired_js__WEBPACK_IMPORTED_MODULE_10__/* .whyUnwanted */ .tM)(now, intent))
            return true;
        if (!before || (0,_desired_js__WEBPACK_IMPORTED_MODULE_10__/* .whyUnwanted */ .tM)(before, intent) || now.commit !== before.commit)
            return false;
        // It was due only for its age, and a run may have deployed it since.
        return Date.parse(live?.systemData?.lastModifiedAt ?? '') === copy.changedAt;
    }
}
function detailsOf({ copies: [{ id, namespace, commit }], note, rollout }) {
    const { notes = [], ...rest } = rollout?.details() ?? {};
    const preview = { pullRequest: id.pullRequest, name: (0,_formats_js__WEBPACK_IMPORTED_MODULE_11__/* .previewName */ .gz)(id), namespace, commit };
    return { ...rest, notes: [note, ...notes], preview };
}


/***/ })

};
