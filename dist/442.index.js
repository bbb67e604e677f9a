export const id = 442;
export const ids = [442];
export const modules = {

/***/ 1442:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   arcClient: () => (/* binding */ arcClient)
/* harmony export */ });
/* harmony import */ var _azure_arm_hybridkubernetes__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9661);
/* harmony import */ var _sdk_options_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(2208);


function arcClient(requests, subscriptionId, apiVersion) {
    const options = (0,_sdk_options_js__WEBPACK_IMPORTED_MODULE_0__/* .sdkOptions */ .r)(requests, apiVersion);
    return new _azure_arm_hybridkubernetes__WEBPACK_IMPORTED_MODULE_1__/* .ConnectedKubernetesClient */ .X(_sdk_options_js__WEBPACK_IMPORTED_MODULE_0__/* .NO_CREDENTIAL */ .Y, subscriptionId, options);
}


/***/ }),

/***/ 2208:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Y: () => (/* binding */ NO_CREDENTIAL),
/* harmony export */   r: () => (/* binding */ sdkOptions)
/* harmony export */ });
/* harmony import */ var _azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4792);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(652);


/** The generated clients insist on one, but the pipeline below signs for them. */
const NO_CREDENTIAL = { getToken: async () => null };
/**
 * For a generated client that serves one read. It makes the URLs and follows the pages, and hands
 * each request to `requests`. Its own pipeline would drop newer fields and invent defaults.
 */
function sdkOptions(requests, apiVersion) {
    const pages = new Set();
    const pipeline = (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createEmptyPipeline */ .O8)();
    pipeline.addPolicy({
        // Under this name, the client adds no signing of its own.
        name: _azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .bearerTokenAuthenticationPolicyName */ .uQ,
        sendRequest({ url }) {
            if (pages.has(url)) {
                throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .Failure */ .HR({ message: "Azure's list of pages goes in a circle." });
            }
            pages.add(url);
            return requests.read({ method: 'GET', url });
        },
    }, { phase: 'Sign' });
    return {
        endpoint: requests.shared.endpoint,
        apiVersion: encodeURIComponent(apiVersion),
        pipeline,
    };
}


/***/ })

};
