export const id = 455;
export const ids = [455];
export const modules = {

/***/ 4455:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   exportExtensions: () => (/* binding */ exportExtensions)
/* harmony export */ });
/* harmony import */ var _core_secret_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(2559);
/* harmony import */ var _arm_resource_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(9882);
/* harmony import */ var _fields_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7522);
/* harmony import */ var _resource_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(431);
/* harmony import */ var _proposal_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8039);
/* harmony import */ var _schema_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(3786);






async function exportExtensions(arm, cluster) {
    // Only the newer API version shows `autoUpgradeMode`.
    const all = (await (0,_arm_resource_js__WEBPACK_IMPORTED_MODULE_0__/* .ifOffered */ .tO)(arm.listExtensions(cluster, _schema_js__WEBPACK_IMPORTED_MODULE_4__/* .FIELD_SINCE */ .o8.autoUpgradeMode))) ??
        (await arm.listExtensions(cluster, _resource_js__WEBPACK_IMPORTED_MODULE_2__/* .API_VERSION */ .mG));
    return all.map((live) => exported(cluster, live));
}
function exported(cluster, live) {
    const name = live.name ?? '';
    const { isSystemExtension, configurationProtectedSettings } = live.properties ?? {};
    // A version implies `autoUpgradeMinorVersion: false`, and true is the default.
    const { autoUpgradeMinorVersion, ...settable } = (0,_proposal_js__WEBPACK_IMPORTED_MODULE_3__/* .settableOf */ .Ij)({ name }, live);
    const { releaseTrain, identity, plan } = settable;
    const entry = (0,_fields_js__WEBPACK_IMPORTED_MODULE_1__/* .compact */ .oE)({
        ...settable,
        releaseTrain: (0,_fields_js__WEBPACK_IMPORTED_MODULE_1__/* .sameText */ .QV)(releaseTrain, 'Stable') ? undefined : releaseTrain,
        plan: (0,_fields_js__WEBPACK_IMPORTED_MODULE_1__/* .mapLeaves */ .Lh)(plan ?? {}, (value) => value || undefined),
        identity: identity || cluster.type === 'managedClusters' ? undefined : { type: 'None' },
        configurationProtectedSettings: (0,_fields_js__WEBPACK_IMPORTED_MODULE_1__/* .mapLeaves */ .Lh)(configurationProtectedSettings ?? {}, () => new _core_secret_js__WEBPACK_IMPORTED_MODULE_5__/* .Secret */ .z('')),
    });
    const text = 'Azure replaces these secrets as a set, so give all of them or none. It does not show them.';
    return {
        name,
        entry,
        comments: [{ path: ['configurationProtectedSettings'], text }],
        ...((0,_arm_resource_js__WEBPACK_IMPORTED_MODULE_0__/* .isDeleting */ .p8)(live) && { excludedAs: 'resources that are being deleted' }),
        ...(isSystemExtension && { excludedAs: 'system extensions' }),
        ...((0,_arm_resource_js__WEBPACK_IMPORTED_MODULE_0__/* .hasFailed */ .WN)(live) && { plansChangeSince: 'Its last write failed' }),
    };
}


/***/ })

};
