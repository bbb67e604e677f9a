export const id = 515;
export const ids = [515,480];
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


/***/ }),

/***/ 515:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   write: () => (/* binding */ write)
/* harmony export */ });
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(652);
/* harmony import */ var _core_secret_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(2559);
/* harmony import */ var _http_transport_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5480);
/* harmony import */ var _faults_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5199);
/* harmony import */ var _innermost_cause_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(9189);
/* harmony import */ var _sdk_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(2480);
/* harmony import */ var _shapes_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(608);







/** After this many faults in a row, the caller is told to read the resource instead. */
const MAX_POLL_RETRIES = 5;
async function write(requests, request) {
    const { method, id, apiVersion, query, body } = request;
    const url = requests.url(id, { 'api-version': apiVersion, ...query });
    const send = await (0,_sdk_js__WEBPACK_IMPORTED_MODULE_4__.writeClient)(requests, id);
    const answer = await send({ method, url, body: JSON.stringify(body, revealSecrets) });
    const fault = isAccepted(answer, method) ? undefined : requests.faultIn(answer, _shapes_js__WEBPACK_IMPORTED_MODULE_5__/* .RESOURCE */ .bD);
    if (fault instanceof _faults_js__WEBPACK_IMPORTED_MODULE_2__/* .Missing */ .JR && method === 'DELETE')
        return {};
    if (fault)
        throw fault;
    const correlationId = (0,_faults_js__WEBPACK_IMPORTED_MODULE_2__/* .correlationOf */ ["in"])(answer);
    // The `Location` header is not followed, because for these resources it names another host.
    const operationUrl = answer.headers.get('azure-asyncoperation');
    if (!operationUrl || !(0,_http_transport_js__WEBPACK_IMPORTED_MODULE_1__/* .hasOrigin */ .TN)(operationUrl, requests.shared.endpoint))
        return { correlationId };
    const isRunning = async () => {
        const operation = await readOperation(requests, send, operationUrl);
        if (!operation || /^succeeded$/i.test(operation.status))
            return false;
        if (!/^(failed|cancell?ed)$/i.test(operation.status))
            return true;
        const problem = (0,_innermost_cause_js__WEBPACK_IMPORTED_MODULE_3__/* .explainError */ .U)(operation.error, requests.shared.redactor) ?? {
            message: `Azure's operation ended as ${operation.status}, and gave no reason.`,
        };
        throw new _faults_js__WEBPACK_IMPORTED_MODULE_2__/* .OperationFailed */ .FH({ ...problem, correlationId }, (0,_faults_js__WEBPACK_IMPORTED_MODULE_2__/* .isConflict */ .dh)(operation.error));
    };
    return { correlationId, isRunning };
}
/** Whether the answer shows that ARM took the write, although it need not hold the resource. */
function isAccepted(answer, method) {
    const { status, headers, parsedBody, bodyAsText } = answer;
    if (status >= 300)
        return false;
    if (status === 202 || headers.has('azure-asyncoperation'))
        return true;
    return method === 'DELETE' && (parsedBody !== undefined || !bodyAsText);
}
function readOperation(requests, send, url) {
    return requests.deadline.retrying(requests.log, async (earlierTries) => {
        try {
            const answer = await send({ method: 'GET', url });
            const fault = requests.faultIn(answer, _shapes_js__WEBPACK_IMPORTED_MODULE_5__/* .OPERATION */ .qR);
            if (fault instanceof _core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .TransientError */ .N_)
                throw fault;
            return fault ? undefined : answer.parsedBody;
        }
        catch (error) {
            if (error instanceof _core_problem_js__WEBPACK_IMPORTED_MODULE_0__/* .TransientError */ .N_ && earlierTries >= MAX_POLL_RETRIES)
                return undefined;
            throw error;
        }
    });
}
/** The value has already been through `toJSON`, so the Secret is taken from its holder. */
function revealSecrets(key, value) {
    const original = this[key];
    return original instanceof _core_secret_js__WEBPACK_IMPORTED_MODULE_6__/* .Secret */ .z ? original.reveal() : value;
}


/***/ })

};
