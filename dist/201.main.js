export const id = 201;
export const ids = [201];
export const modules = {

/***/ 7201:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   exportConfigurations: () => (/* binding */ exportConfigurations)
/* harmony export */ });
/* harmony import */ var node_util__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7975);
/* harmony import */ var node_util__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_util__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var _arm_resource_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9882);
/* harmony import */ var _fields_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(7522);
/* harmony import */ var _resource_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(431);
/* harmony import */ var _configuration_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(3985);
/* harmony import */ var _credentials_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(1269);
/* harmony import */ var _desired_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(8881);
/* harmony import */ var _live_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(5785);
/* harmony import */ var _request_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(262);
/* harmony import */ var _schema_configuration_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(3757);
/* harmony import */ var _schema_source_checks_js__WEBPACK_IMPORTED_MODULE_10__ = __webpack_require__(4842);
/* harmony import */ var _schema_sources_js__WEBPACK_IMPORTED_MODULE_11__ = __webpack_require__(8345);












const NEW_SPEC = (0,_schema_configuration_js__WEBPACK_IMPORTED_MODULE_9__/* .toFluxSpec */ .gT)('', { kustomizations: { new: {} } }, {});
const NEW_KUSTOMIZATION = (0,_desired_js__WEBPACK_IMPORTED_MODULE_6__/* .desiredKustomizations */ .zk)(NEW_SPEC, undefined).new ?? {};
async function exportConfigurations(arm, cluster) {
    const newest = (0,_request_js__WEBPACK_IMPORTED_MODULE_8__/* .apiVersionFor */ .I7)(NEW_SPEC, { provider: 'GitHub' });
    const all = (await (0,_arm_resource_js__WEBPACK_IMPORTED_MODULE_1__/* .ifOffered */ .tO)(arm.listFlux(cluster, newest))) ?? (await arm.listFlux(cluster, _resource_js__WEBPACK_IMPORTED_MODULE_3__/* .API_VERSION */ .mG));
    const objectNames = all.flatMap(objectNamesOf);
    const isShared = (name) => objectNames.indexOf(name) !== objectNames.lastIndexOf(name);
    return all.map((live) => exported(live, objectNamesOf(live).some(isShared)));
}
function objectNamesOf({ name, properties }) {
    return Object.keys(properties?.kustomizations ?? {}).map((key) => `${name}-${key}`);
}
/** Configurations whose objects share a name are accepted only if each names its namespace. */
function exported(live, needsNamespace) {
    const name = live.name ?? '';
    const configuration = (0,_live_js__WEBPACK_IMPORTED_MODULE_7__/* .configurationOf */ .QV)(live);
    const { sourceKind, source, kustomizations, ...rest } = configuration;
    const keys = (0,_credentials_js__WEBPACK_IMPORTED_MODULE_5__/* .storedKeysOf */ .$_)(configuration, {
        configuration,
        protectedKeys: (0,_live_js__WEBPACK_IMPORTED_MODULE_7__/* .protectedKeysOf */ .mA)(live),
        publicKey: live.properties?.repositoryPublicKey ?? undefined,
    });
    const namespace = needsNamespace ? undefined : name.replaceAll('.', '-');
    const syncIntervalInSeconds = (0,_configuration_js__WEBPACK_IMPORTED_MODULE_4__/* .pinOf */ .nZ)(configuration) ? _desired_js__WEBPACK_IMPORTED_MODULE_6__/* .PINNED_INTERVAL */ .jB : _desired_js__WEBPACK_IMPORTED_MODULE_6__/* .FOLLOWING_INTERVAL */ .kv;
    const entries = Object.entries(kustomizations).map(([key, each]) => [key, entryOf(each)]);
    const entry = {
        ...without(rest, { namespace, scope: 'cluster', suspend: false }),
        [_schema_sources_js__WEBPACK_IMPORTED_MODULE_11__/* .SOURCE_BLOCKS */ .Bv[sourceKind]]: without((0,_fields_js__WEBPACK_IMPORTED_MODULE_2__/* .compact */ .oE)({ url: source.url, repositoryRef: source.repositoryRef, ...source }), (0,_live_js__WEBPACK_IMPORTED_MODULE_7__/* .normalSource */ .RZ)({ syncIntervalInSeconds }, sourceKind)),
        ...(entries.length > 0 && { kustomizations: Object.fromEntries(entries) }),
        ...(0,_fields_js__WEBPACK_IMPORTED_MODULE_2__/* .compact */ .oE)({
            configurationProtectedSettings: Object.fromEntries(keys.map((key) => [key, _live_js__WEBPACK_IMPORTED_MODULE_7__/* .HIDDEN */ .RG])),
        }),
    };
    return {
        name,
        entry,
        comments: commentsOn(configuration),
        ...((0,_arm_resource_js__WEBPACK_IMPORTED_MODULE_1__/* .isDeleting */ .p8)(live) && { excludedAs: 'resources that are being deleted' }),
        ...((0,_configuration_js__WEBPACK_IMPORTED_MODULE_4__/* .ownerOf */ .bf)(kustomizations) && { excludedAs: 'previews' }),
        plansChangeSince: (0,_arm_resource_js__WEBPACK_IMPORTED_MODULE_1__/* .hasFailed */ .WN)(live) ? 'Its last write failed' : refFault(configuration),
    };
}
/** A run gives every Git source a ref, and every pin all of its digits. */
function refFault({ sourceKind, source: { repositoryRef } }) {
    if (sourceKind !== 'GitRepository')
        return undefined;
    if (!repositoryRef)
        return 'It names no branch, tag or commit';
    const { commit } = repositoryRef;
    return commit && commit.length < 40 ? 'It is pinned to a shortened commit' : undefined;
}
function entryOf({ postBuild, ...rest }) {
    const substituteFrom = postBuild?.substituteFrom?.map((each) => without(each, { optional: false }));
    const retryIntervalInSeconds = rest.retryIntervalInSeconds ?? rest.syncIntervalInSeconds;
    return (0,_fields_js__WEBPACK_IMPORTED_MODULE_2__/* .compact */ .oE)({
        ...without({ ...rest, retryIntervalInSeconds }, NEW_KUSTOMIZATION),
        postBuild: { ...postBuild, substituteFrom },
    });
}
function without(fields, defaults) {
    const usual = new Map(Object.entries(defaults));
    return Object.fromEntries(Object.entries(fields).filter(([name, value]) => !(0,node_util__WEBPACK_IMPORTED_MODULE_0__.isDeepStrictEqual)(value, usual.get(name))));
}
const COMMENTS = {
    suspend: 'While this line is here, every apply suspends the configuration again. Take it out before you resume.',
    pinned: 'While this commit is here, every apply goes back to it. If your workflow is in the repository at this URL, take repositoryRef out: each run then moves the pin to its own commit. A variable below that holds an image tag does not move with it, so write that as ${vars.NAME}.',
    following: 'Flux follows this ref by itself, so no approval or rollback holds a change back.\nTo begin pinning, give a branch and its latest commit here, and apply once. If your workflow is in the repository at this URL, then take repositoryRef out: each run moves the pin to its own commit.',
    unsetRetry: `Unset, so Flux retries at the sync interval. A new cluster gets ${NEW_KUSTOMIZATION.retryIntervalInSeconds} without this line.`,
    rivalSignIn: 'The source has several ways to sign in, and giving one removes the others.',
};
function commentsOn({ sourceKind, source, kustomizations }) {
    const block = _schema_sources_js__WEBPACK_IMPORTED_MODULE_11__/* .SOURCE_BLOCKS */ .Bv[sourceKind];
    const ref = source.repositoryRef?.commit ? COMMENTS.pinned : COMMENTS.following;
    const signIns = sourceKind === 'AzureBlob' ? _schema_source_checks_js__WEBPACK_IMPORTED_MODULE_10__/* .BLOB_SIGN_INS */ .TJ.filter((field) => source[field]) : [];
    const commentedOut = (text, ...path) => ({
        path,
        text,
        isCommentedOut: true,
    });
    return [
        { path: ['suspend'], text: COMMENTS.suspend },
        ...(sourceKind === 'GitRepository' ? [{ path: [block, 'repositoryRef'], text: ref }] : []),
        ...(signIns.length > 1 ? signIns : []).map((field) => commentedOut(COMMENTS.rivalSignIn, block, field)),
        ...Object.keys(kustomizations)
            .filter((key) => kustomizations[key]?.retryIntervalInSeconds === undefined)
            .map((key) => commentedOut(COMMENTS.unsetRetry, 'kustomizations', key, 'retryIntervalInSeconds')),
    ];
}


/***/ })

};
