export const id = 616;
export const ids = [616];
export const modules = {

/***/ 9616:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   createGoogle: () => (/* binding */ createGoogle)
/* harmony export */ });
/* harmony import */ var _azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4792);
/* harmony import */ var _core_clock_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2257);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(652);



const TOKEN_REMEDY = 'Pass the access_token output of google-github-actions/auth, with token_format: access_token.';
const PASSING_STATUSES = new Set([408, 409, 429, 500, 502, 503, 504]);
function createGoogle(options) {
    const { accessToken, endpoint, clock, httpClient = (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createDefaultHttpClient */ .fl)() } = options;
    if (!accessToken) {
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({
            object: 'google-access-token',
            message: 'gkeAzureClusters needs a Google access token.',
            remedy: TOKEN_REMEDY,
        });
    }
    // No redirect policy: the token goes to this endpoint and nowhere else.
    const pipeline = (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createEmptyPipeline */ .O8)();
    pipeline.addPolicy((0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .proxyPolicy */ .Ll)());
    const send = (method, name, query, body) => {
        const location = encodeURIComponent(name.split('/')[3] ?? '');
        const url = new URL(`${endpoint ?? `https://${location}-gkemulticloud.googleapis.com`}/v1/${name}`);
        url.search = new URLSearchParams(query).toString();
        const headers = (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createHttpHeaders */ .Nc)({
            authorization: `Bearer ${accessToken.reveal()}`,
            'content-type': 'application/json',
        });
        return clock.limit(_core_clock_js__WEBPACK_IMPORTED_MODULE_1__/* .MINUTE */ .pY, (abortSignal) => pipeline
            .sendRequest(httpClient, (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createPipelineRequest */ .G6)({
            url: url.href,
            method,
            headers,
            body: JSON.stringify(body),
            abortSignal,
        }))
            .catch((error) => {
            throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .PassingFault */ .yg({ object: url.host, message: (0,_core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .problemOf */ .Zw)(error).message });
        }));
    };
    return {
        async get(name, query = {}) {
            const response = await send('GET', name, query);
            // A 404 without Google's own status comes from a wrong endpoint, and says nothing of the resource.
            const isMissing = jsonOf(response)?.error?.status === 'NOT_FOUND';
            return isMissing ? undefined : answerOf(response, name);
        },
        write: async (method, name, query, body) => answerOf(await send(method, name, query, body), name),
    };
}
function jsonOf(response) {
    try {
        return JSON.parse(response.bodyAsText ?? '');
    }
    catch {
        return undefined;
    }
}
function answerOf(response, name) {
    const answer = jsonOf(response);
    const { status } = response;
    if (status === 200 && answer)
        return answer;
    const problem = {
        object: name,
        reason: answer?.error?.status ?? `HTTP ${status}`,
        message: answer?.error?.message ?? "The answer is not one of Google's API.",
    };
    if (status === 200 || PASSING_STATUSES.has(status))
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .PassingFault */ .yg(problem);
    if (status === 401) {
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({
            ...problem,
            remedy: `${TOKEN_REMEDY} It lasts an hour and cannot be renewed here; a rerun joins an operation that is under way.`,
        });
    }
    if (status === 403) {
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Forbidden */ .cw({
            ...problem,
            remedy: 'Give the service account roles/gkemulticloud.admin, or .viewer for plan and wait.',
        });
    }
    throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR(problem);
}


/***/ })

};
