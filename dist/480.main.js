export const id = 480;
export const ids = [480];
export const modules = {

/***/ 2480:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   arcClient: () => (/* binding */ arcClient),
/* harmony export */   configurationClient: () => (/* binding */ configurationClient),
/* harmony export */   readOptions: () => (/* binding */ readOptions),
/* harmony export */   writeClient: () => (/* binding */ writeClient)
/* harmony export */ });
/* harmony import */ var _azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4792);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(652);
/* harmony import */ var _cache_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(1630);
/* harmony import */ var _http_answers_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2054);
/* harmony import */ var _faults_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(5199);





/** The generated clients insist on a credential, but `Requests` adds the token. */
const NO_CREDENTIAL = { getToken: async () => null };
const loadConfigurationSdk = (0,_cache_js__WEBPACK_IMPORTED_MODULE_2__/* .lazy */ .RZ)(() => Promise.all(/* import() */[__webpack_require__.e(738), __webpack_require__.e(46), __webpack_require__.e(473)]).then(__webpack_require__.bind(__webpack_require__, 3473)));
const loadArcSdk = (0,_cache_js__WEBPACK_IMPORTED_MODULE_2__/* .lazy */ .RZ)(() => Promise.all(/* import() */[__webpack_require__.e(738), __webpack_require__.e(46), __webpack_require__.e(91)]).then(__webpack_require__.bind(__webpack_require__, 3091)));
/** The client for extensions and Flux configurations. */
async function configurationClient(subscriptionId, options) {
    const sdk = await loadConfigurationSdk();
    return new sdk.SourceControlConfigurationClient(NO_CREDENTIAL, subscriptionId, options);
}
/** The client for Arc's connected clusters. */
async function arcClient(subscriptionId, options) {
    const sdk = await loadArcSdk();
    return new sdk.ConnectedKubernetesClient(NO_CREDENTIAL, subscriptionId, options);
}
/** For a client that serves one `get` or `list`. Every page is retried until it has this shape. */
function readOptions(requests, apiVersion, shape) {
    const pages = new _http_answers_js__WEBPACK_IMPORTED_MODULE_3__/* .Pages */ .bQ('Azure');
    const options = optionsOf(requests, async ({ url }) => {
        pages.visit(url);
        try {
            return await requests.read(shape, { method: 'GET', url });
        }
        catch (error) {
            // A later page that is missing must not pass for an empty list.
            throw error instanceof _faults_js__WEBPACK_IMPORTED_MODULE_4__/* .Missing */ .JR && pages.count > 1 ? new _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .Failure */ .HR(error.problem) : error;
        }
    });
    return { ...options, apiVersion: encodeURIComponent(apiVersion) };
}
/**
 * Sends single tries of a write to the resource `id`, and of its polls. The client has no
 * `apiVersion`, because that option would rewrite the operation's URL too.
 */
async function writeClient(requests, id) {
    const create = id.includes('/Microsoft.KubernetesConfiguration/')
        ? configurationClient
        : arcClient;
    const options = optionsOf(requests, ({ method, url, body }) => requests.send({ method, url, body: body }));
    // Each URL is whole, so the client needs no subscription.
    const client = await create('', options);
    return (request) => client.sendRequest((0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createPipelineRequest */ .G6)(request));
}
function optionsOf(requests, sendRequest) {
    const pipeline = (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createEmptyPipeline */ .O8)();
    // A client that finds a policy of this name does not add its own to sign requests.
    pipeline.addPolicy({ name: _azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .bearerTokenAuthenticationPolicyName */ .uQ, sendRequest }, { phase: 'Sign' });
    return { endpoint: requests.shared.endpoint, pipeline };
}


/***/ })

};
