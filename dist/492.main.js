export const id = 492;
export const ids = [492];
export const modules = {

/***/ 8492:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  ArcResource: () => (/* binding */ ArcResource)
});

// EXTERNAL MODULE: ./src/core/change.ts
var core_change = __webpack_require__(9363);
// EXTERNAL MODULE: ./src/core/cluster.ts
var cluster = __webpack_require__(7113);
// EXTERNAL MODULE: ./src/kinds/arm-resource.ts
var arm_resource = __webpack_require__(9882);
// EXTERNAL MODULE: ./src/kinds/fields.ts
var kinds_fields = __webpack_require__(7522);
// EXTERNAL MODULE: ./src/core/problem.ts
var problem = __webpack_require__(652);
// EXTERNAL MODULE: ./src/kinds/arc-cluster/schema.ts
var schema = __webpack_require__(4056);
;// CONCATENATED MODULE: ./src/kinds/arc-cluster/proposal.ts





/** The properties that Azure and the agents set. Every other one is kept through a PUT. */
const REPORTED = [
    'provisioningState',
    'connectivityStatus',
    'lastConnectivityTime',
    'agentVersion',
    'kubernetesVersion',
    'offering',
    'totalNodeCount',
    'totalCoreCount',
    'managedIdentityCertificateExpirationTime',
    'miscellaneousProperties',
];
const KEY = 'agentPublicKeyCertificate';
const REPLACING = new Set(['location', 'identity.type', 'kind', KEY]);
const PATCHABLE = new Set(['distribution', 'distributionVersion', 'azureHybridBenefit']);
/** The fields that a replacement would lose. Azure and the agents fill in the others again. */
const CHOSEN = /^(agentPublicKey|location|kind|tags\.|aadProfile\.|arcAgentProfile\.desired|privateLinkScope)/;
const DEFAULTS = { identity: { type: 'SystemAssigned' } };
const PROVISIONED_DEFAULTS = {
    ...DEFAULTS,
    [KEY]: '',
    arcAgentProfile: { agentAutoUpgrade: 'Enabled' },
};
/** `replaced` is the cluster that this run deleted: what the spec leaves out comes from it. */
function propose(spec, live, replaced) {
    const inherited = live ?? replaced;
    const defaults = spec.body.kind ? PROVISIONED_DEFAULTS : DEFAULTS;
    const before = inherited ? settableOf(inherited) : defaults;
    const desired = (0,kinds_fields/* overlay */.Lw)(before, inLiveSpelling(spec, inherited));
    if (!live) {
        requireCreatable(desired);
        const fields = (0,kinds_fields/* diff */.Ui)({}, desired)
            .filter(({ after }) => after !== '')
            .map(shown);
        return { change: (0,kinds_fields/* changeOf */.C2)('create', { fields }), method: 'PUT', body: bodyOf(desired) };
    }
    const fields = (0,kinds_fields/* diff */.Ui)(before, desired).filter((field) => !isRespelling(field));
    const forcing = (0,core_change/* pathsOf */.wG)(fields)
        .filter((path) => REPLACING.has(path))
        .join(', ');
    if (forcing) {
        requireCreatable(desired);
        const forgotten = (0,kinds_fields/* diff */.Ui)(desired, (0,kinds_fields/* overlay */.Lw)(defaults, inLiveSpelling(spec, live))).filter(({ path, before, after }) => before && after === undefined && CHOSEN.test(path));
        (0,arm_resource/* refuseToForget */.Js)(forcing, (0,core_change/* pathsOf */.wG)(forgotten));
    }
    const losses = forcing ? [lossOf(spec, `Changing ${forcing} means deleting`)] : [];
    const change = { ...(0,kinds_fields/* editOf */._0)(fields.map(shown), forcing !== ''), losses };
    // The config file has no systemComponents, so the inputs that undo a change cannot name them.
    const unnamed = { arcAgentProfile: { systemComponents: null } };
    const reverse = (0,kinds_fields/* withRemovals */.Gm)((0,kinds_fields/* overlay */.Lw)(desired, unnamed), (0,kinds_fields/* overlay */.Lw)(before, unnamed));
    const changed = Object.entries(reverse).filter(([name]) => fields.some(({ path }) => path.split('.')[0] === name));
    // Only a PUT retries a failed cluster, or is sure to remove a tag.
    const isPatch = !(0,arm_resource/* hasFailed */.WN)(live) &&
        fields.every(({ path, after }) => after !== undefined && (isTag(path) || PATCHABLE.has(path)));
    return {
        change: (0,arm_resource/* withRepair */.MF)(change, live),
        method: isPatch ? 'PATCH' : 'PUT',
        body: isPatch ? patchOf(fields, desired) : bodyOf(desired),
        undo: change.action === 'update' ? Object.fromEntries(changed) : undefined,
    };
}
function lossOf({ cluster }, cause) {
    return {
        names: [cluster.name],
        description: `${cause} the Arc cluster ${cluster.name}, with its extensions, its Flux configurations and its agents' link to Azure.`,
    };
}
/** Whether a PUT that is made from `seen` would leave out a field that `whole` has. */
function lacksFields(seen, whole) {
    return (0,kinds_fields/* diff */.Ui)(settableOf(seen), settableOf(whole)).some(({ before }) => before === undefined);
}
/** The fields that a user can set, as one flat mapping with the config file's names. */
function settableOf({ location, kind, identity, tags, properties }) {
    const reported = {
        ...Object.fromEntries(REPORTED.map((name) => [name, null])),
        arcAgentProfile: { agentState: null, agentErrors: null },
        oidcIssuerProfile: { issuerUrl: null },
    };
    return (0,kinds_fields/* compact */.oE)({
        ...(0,kinds_fields/* overlay */.Lw)(properties ?? {}, reported),
        [KEY]: properties?.[KEY] ?? '',
        location: location?.replaceAll(' ', '').toLowerCase(),
        kind,
        identity: { type: identity?.type ?? 'None' },
        tags,
    });
}
/** A key can be encoded in several ways, and ARM takes a tag's name in any letter case. */
function inLiveSpelling({ body }, live) {
    const { properties, tags, ...envelope } = body;
    const liveKey = live?.properties?.[KEY];
    const isLiveKey = properties[KEY] && liveKey && (0,schema/* arcPublicKey */.Zw)(liveKey) === properties[KEY];
    const liveNames = Object.keys(live?.tags ?? {});
    const liveName = (name) => liveNames.find((each) => (0,kinds_fields/* sameText */.QV)(each, name)) ?? name;
    return {
        ...envelope,
        ...properties,
        [KEY]: isLiveKey ? liveKey : properties[KEY],
        tags: tags &&
            Object.fromEntries(Object.entries(tags).map(([name, value]) => [liveName(name), value])),
    };
}
function isTag(path) {
    return path.startsWith('tags.');
}
/** Azure may leave out a flag that is false. */
function isRespelling({ path, before, after }) {
    return path !== KEY && !isTag(path) && (0,kinds_fields/* isAlike */.HI)(before ?? false, after ?? false);
}
/** Keys are 700 characters long and all start alike, so a diff shows the end of the modulus. */
function shown(field) {
    if (field.path !== KEY)
        return field;
    const ending = (key) => typeof key === 'string' && key ? `…${key.slice(-24)}` : undefined;
    return { path: KEY, before: ending(field.before), after: ending(field.after) };
}
function requireCreatable(desired) {
    const missing = (desired.kind ? ['location'] : ['location', KEY]).filter((name) => !desired[name]);
    if (missing.length === 0)
        return;
    throw new problem/* Failure */.HR({
        message: `Creating the cluster needs ${missing.join(' and ')}.`,
        remedy: 'Add that to the config, or check the name and resourceGroupName.',
    });
}
function bodyOf({ location, kind, identity, tags, ...properties }) {
    return { location, kind, identity, tags: tags ?? {}, properties };
}
/** Tags go whole, since a PATCH replaces them as a set. */
function patchOf(fields, desired) {
    const properties = fields.filter(({ path }) => !isTag(path));
    return (0,kinds_fields/* compact */.oE)({
        tags: properties.length < fields.length ? desired.tags : undefined,
        properties: Object.fromEntries(properties.map(({ path, after }) => [path, after])),
    });
}

;// CONCATENATED MODULE: ./src/kinds/arc-cluster/resource.ts






/**
 * The versions that show workload identity, the OIDC issuer and the gateway. The preview comes
 * first because only it shows the gateway's `resourceId`.
 */
const FULL_API_VERSIONS = ['2024-12-01-preview', '2026-05-01'];
const AGENTS_NEEDED = 'The Azure resource installs no agents. It stays Connecting until the Arc agents run in the cluster with the private half of its key.';
const INSTANCE_NEEDED = 'The Azure resource alone starts no cluster. It stays Connecting until its provisioned cluster instance runs the Arc agents.';
/** A connected cluster. A provisioned cluster is one of the kind ProvisionedCluster. */
class ArcResource {
    kind;
    spec;
    context;
    name;
    after = [];
    clusterId;
    #arm;
    #replaced;
    constructor(kind, spec, context) {
        this.kind = kind;
        this.spec = spec;
        this.context = context;
        this.name = spec.cluster.name;
        this.clusterId = (0,cluster/* clusterId */.kL)(spec.cluster);
        const apiVersion = spec.apiVersion ?? schema/* ARC_API_VERSION */.Xy;
        this.#arm = new arm_resource/* ArmResource */.hS(context, `Arc cluster ${this.name}`, this.clusterId, apiVersion);
    }
    async plan(goal) {
        const live = await (goal === 'present' ? this.#readForWrite() : this.#read());
        const observing = { outputs: this.#outputs(live), check: () => this.#check(goal) };
        if (goal === 'as-is')
            return { ...observing, change: core_change/* NO_CHANGE */.XG };
        if (goal === 'absent') {
            const change = (0,arm_resource/* deletion */.jo)(live, [lossOf(this.spec, 'This deletes')]);
            // ARM has no forced delete for a cluster.
            return { ...observing, change, write: live && (() => this.#arm.remove(live, false)) };
        }
        const { change, method, body, undo } = propose(this.spec, live, this.#replaced);
        if (change.action === 'none')
            return { ...observing, change };
        const write = () => {
            if (!live || change.action !== 'replace')
                return this.#arm.write(live, { method, body });
            this.#replaced ??= live;
            return this.#arm.deleteToReplace(live, false);
        };
        const undoInputs = live
            ? undo && this.#inputs(undo)
            : { command: 'delete', 'allow-destroy': this.name, ...this.#inputs({}) };
        return { ...observing, change, write, undoInputs };
    }
    #inputs(fields) {
        const entry = { resourceGroupName: this.spec.cluster.resourceGroup, ...fields };
        return { config: { connectedClusters: { [this.name]: entry } } };
    }
    #read() {
        return this.context.arm.getConnectedCluster(this.spec.cluster, this.#arm.apiVersion);
    }
    /** A PUT drops what it leaves out, so it moves to an API version that shows every live field. */
    async #readForWrite() {
        const { arm, log } = this.context;
        const live = await this.#read();
        if (!live || propose(this.spec, live, this.#replaced).method !== 'PUT')
            return live;
        for (const apiVersion of FULL_API_VERSIONS) {
            if (apiVersion === this.#arm.apiVersion)
                return live;
            const whole = await (0,arm_resource/* ifOffered */.tO)(arm.getConnectedCluster(this.spec.cluster, apiVersion));
            if (!whole)
                continue;
            if (!lacksFields(live, whole))
                return live;
            this.#arm.apiVersion = apiVersion;
            return whole;
        }
        log.warn({
            object: this.#arm.object,
            message: `This change needs a PUT, and Azure does not offer API version ${FULL_API_VERSIONS.join(' or ')} here. If the cluster has workload identity, an OIDC issuer or a gateway, the PUT may drop them.`,
            remedy: 'Set `apiVersion` to the newest version that Azure offers.',
        });
        return live;
    }
    async #check(goal) {
        const live = await this.#read();
        const verdict = await (goal === 'absent'
            ? this.#arm.untilAbsent(live)
            : this.#arm.untilPresent(live));
        const isAwaited = this.spec.waitForConnection ?? goal === 'as-is';
        return { verdict: verdict ?? this.#connection(live, isAwaited), outputs: this.#outputs(live) };
    }
    #connection(live, isAwaited) {
        const status = live?.properties?.connectivityStatus ?? 'Connecting';
        if ((0,kinds_fields/* sameText */.QV)(status, 'Connected'))
            return { state: 'ready' };
        const isExpired = (0,kinds_fields/* sameText */.QV)(status, 'Expired');
        let message = live?.kind ? INSTANCE_NEEDED : AGENTS_NEEDED;
        if ((0,kinds_fields/* sameText */.QV)(status, 'Offline')) {
            message = 'The cluster is Offline: Azure has not heard from its agents for 15 minutes.';
        }
        if (isExpired) {
            message =
                "The cluster's identity has Expired. Delete the resource and connect the cluster again.";
        }
        if (!isAwaited)
            return { state: 'applied', note: message };
        const problem = { object: this.#arm.object, reason: status, message };
        if (isExpired)
            return { state: 'failed', problem };
        return {
            state: 'waiting',
            phase: 'health',
            note: `Waiting for the agents to connect (${status}).`,
            problem,
        };
    }
    #outputs(live) {
        if (!live)
            return {};
        return {
            ...(0,arm_resource/* envelopeOf */.Ge)(live, this.#arm.apiVersion),
            ...(0,kinds_fields/* shownFields */.b0)(live.identity, ['principalId', 'tenantId']),
            ...(0,kinds_fields/* shownFields */.b0)(live.properties, [...REPORTED, 'distribution', 'infrastructure']),
        };
    }
}


/***/ })

};
