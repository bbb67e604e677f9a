export const id = 635;
export const ids = [635];
export const modules = {

/***/ 9635:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   createSender: () => (/* binding */ createSender)
/* harmony export */ });
/* harmony import */ var _azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4792);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(652);


/** The SDK's HTTP client with a proxy and nothing else: its retries and redirects are unsafe here. */
function createSender(client = (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createDefaultHttpClient */ .fl)()) {
    const proxy = proxyFromEnvironment();
    return ({ headers, ...rest }, abortSignal) => {
        const request = (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createPipelineRequest */ .G6)({
            ...rest,
            headers: (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createHttpHeaders */ .Nc)({ ...headers, 'User-Agent': 'azure-gitops-action' }),
            abortSignal,
        });
        return proxy && !isExempt(new URL(request.url))
            ? proxy.sendRequest(request, (proxied) => client.sendRequest(proxied))
            : client.sendRequest(request);
    };
}
// The SDK reads these variables by other rules than the runner, whose rules people write them for.
function proxyFromEnvironment() {
    const address = process.env.https_proxy || process.env.HTTPS_PROXY;
    if (!address)
        return undefined;
    const url = address.includes('://') ? address : `http://${address}`;
    // The address is not quoted, since it may hold a password.
    if (!URL.canParse(url))
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_1__/* .Failure */ .HR({ object: 'https_proxy', message: 'It is not a URL.' });
    return (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .proxyPolicy */ .Ll)((0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .getDefaultProxySettings */ .nV)(url), { customNoProxyList: [] });
}
function isExempt({ hostname, port }) {
    const names = [`.${hostname}`, `.${hostname}:${port || 443}`];
    return (process.env.no_proxy || process.env.NO_PROXY || '')
        .split(',')
        .map((entry) => entry.trim().toLowerCase().replace(/^\./, ''))
        .some((entry) => entry === '*' || names.some((name) => name.endsWith(`.${entry}`)));
}


/***/ })

};
