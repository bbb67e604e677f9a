export const id = 329;
export const ids = [329];
export const modules = {

/***/ 4329:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   applicationToken: () => (/* binding */ applicationToken),
/* harmony export */   cliToken: () => (/* binding */ cliToken)
/* harmony export */ });
/* harmony import */ var _azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4792);
/* harmony import */ var _azure_identity__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(3989);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(652);



/** The credential is new each time, since its cache would hand back a token that Azure refused. */
async function applicationToken(signIn, proof, channel) {
    // With either of these, the library asks the machine's metadata address or a regional authority.
    delete process.env.AZURE_REGIONAL_AUTHORITY_NAME;
    delete process.env.MSAL_FORCE_REGION;
    // The library rewords or swallows what its HTTP client throws.
    let fault;
    const httpClient = {
        sendRequest: (request) => channel.sendRequest(request).catch((error) => {
            throw (fault = error);
        }),
    };
    const { tenantId = '', clientId, authorityHost, isCustomAuthority } = signIn;
    const options = {
        authorityHost,
        disableInstanceDiscovery: isCustomAuthority,
        httpClient,
        pipeline: (0,_azure_core_rest_pipeline__WEBPACK_IMPORTED_MODULE_0__/* .createEmptyPipeline */ .O8)(),
    };
    try {
        const credential = 'secret' in proof
            ? new _azure_identity__WEBPACK_IMPORTED_MODULE_1__/* .ClientSecretCredential */ .HC(tenantId, clientId, proof.secret, options)
            : new _azure_identity__WEBPACK_IMPORTED_MODULE_1__/* .ClientAssertionCredential */ .XI(tenantId, clientId, async () => proof.assertion, options);
        return await credential.getToken(scopeOf(signIn));
    }
    catch (error) {
        throw fault ?? new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({ object: 'Sign-in', message: (0,_core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .problemOf */ .Zw)(error).message });
    }
}
/** From the session that `az login` or `azure/login` left. */
async function cliToken(signIn) {
    try {
        return await new _azure_identity__WEBPACK_IMPORTED_MODULE_1__/* .AzureCliCredential */ .nG({ tenantId: signIn.tenantId }).getToken(scopeOf(signIn));
    }
    catch (error) {
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .Failure */ .HR({
            object: 'Sign-in through the Azure CLI',
            message: (0,_core_problem_js__WEBPACK_IMPORTED_MODULE_2__/* .problemOf */ .Zw)(error).message,
            remedy: 'Set client-id and tenant-id, so that the action signs in by itself and can renew its token. Or run azure/login before this step.',
        });
    }
}
function scopeOf({ armEndpoint }) {
    return `${armEndpoint}/.default`;
}


/***/ })

};
