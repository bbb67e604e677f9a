export const id = 731;
export const ids = [731];
export const modules = {

/***/ 731:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  GkeResource: () => (/* binding */ GkeResource)
});

// EXTERNAL MODULE: ./src/core/change.ts
var change = __webpack_require__(9363);
// EXTERNAL MODULE: ./src/core/problem.ts
var core_problem = __webpack_require__(652);
// EXTERNAL MODULE: ./src/kinds/fields.ts
var kinds_fields = __webpack_require__(7522);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 11 modules
var schemas = __webpack_require__(2857);
// EXTERNAL MODULE: ./src/core/clock.ts
var clock = __webpack_require__(2257);
// EXTERNAL MODULE: ./src/services/http/answers.ts
var answers = __webpack_require__(2054);
// EXTERNAL MODULE: ./src/services/http/transport.ts
var transport = __webpack_require__(5480);
;// CONCATENATED MODULE: ./src/kinds/gke-cluster/google.ts





// The parts of gkemulticloud v1 that are read by name. Google leaves out what is false or empty.
const google_text = schemas/* string */.YjP().optional();
const CLUSTER = schemas/* object */.Ikc({
    name: schemas/* string */.YjP(),
    state: google_text,
    reconciling: schemas/* boolean */.zMY().optional(),
    endpoint: google_text,
    uid: google_text,
    etag: google_text,
    createTime: google_text,
    updateTime: google_text,
    workloadIdentityConfig: schemas/* object */.Ikc({}).optional(),
    errors: schemas/* array */.YOg(schemas/* object */.Ikc({ message: google_text })).optional(),
});
const NODE_POOLS = schemas/* object */.Ikc({
    azureNodePools: schemas/* array */.YOg(schemas/* object */.Ikc({ name: schemas/* string */.YjP() })).optional(),
    nextPageToken: google_text,
});
const OPERATION = schemas/* object */.Ikc({
    name: schemas/* string */.YjP(),
    done: schemas/* boolean */.zMY().optional(),
    error: schemas/* object */.Ikc({ code: schemas/* number */.aig().optional(), message: google_text }).optional(),
    metadata: schemas/* object */.Ikc({ statusDetail: google_text, errorDetail: google_text }).optional(),
});
const WRITE_TIMEOUT = clock/* MINUTE */.pY;
const TOKEN_REMEDY = 'Pass the access_token output of google-github-actions/auth, with token_format: access_token.';
const TRANSIENT_STATUSES = new Set([408, 409, 429, 500, 502, 503, 504]);
const ERROR_BODY = schemas/* object */.Ikc({
    error: schemas/* object */.Ikc({ status: schemas/* string */.YjP().optional(), message: schemas/* string */.YjP().optional() }),
});
/**
 * Google's GKE Multi-Cloud API. A `name` starts `projects/{project}/locations/{location}/`.
 * Each call is one try, and throws a TransientError when another may succeed.
 */
class Google {
    transport;
    settings;
    constructor(transport, settings) {
        this.transport = transport;
        this.settings = settings;
    }
    /** Gives nothing when the cluster is missing. */
    getCluster(name) {
        return this.#get(CLUSTER, name);
    }
    /** Gives nothing once Google has forgotten the operation. */
    getOperation(name) {
        return this.#get(OPERATION, name);
    }
    /** The short names of a cluster's node pools, from every page. */
    async listNodePools(cluster) {
        const [pages, name] = [new answers/* Pages */.bQ('Google'), `${cluster}/azureNodePools`];
        const names = [];
        let pageToken = '';
        do {
            pages.visit(pageToken);
            const answer = await this.#send('GET', name, pageToken ? { pageToken } : {});
            const page = bodyOf(NODE_POOLS, answer, name);
            names.push(...(page.azureNodePools ?? []).map((pool) => pool.name.replace(/.*\//, '')));
            pageToken = page.nextPageToken ?? '';
        } while (pageToken);
        return names;
    }
    async write(method, name, query, body) {
        return bodyOf(OPERATION, await this.#send(method, name, query, body), name);
    }
    async #get(shape, name) {
        const response = await this.#send('GET', name, {});
        // A 404 without Google's own status comes from a wrong endpoint, and says nothing of the resource.
        const isMissing = response.status === 404 && errorIn(response)?.status === 'NOT_FOUND';
        return isMissing ? undefined : bodyOf(shape, response, name);
    }
    #send(method, name, query, body) {
        const { accessToken, endpoint } = this.settings;
        const region = encodeURIComponent(name.split('/')[3] ?? '');
        const url = new URL(`${endpoint ?? `https://${region}-gkemulticloud.googleapis.com`}/v1/${name}`);
        url.search = new URLSearchParams(query).toString();
        const headers = {
            authorization: `Bearer ${accessToken?.reveal()}`,
            'content-type': 'application/json',
        };
        return this.transport.send({ url: url.href, method, headers, body: JSON.stringify(body) }, method === 'GET' ? transport/* DEFAULT_TIMEOUT */.cS : WRITE_TIMEOUT);
    }
}
function errorIn(response) {
    return ERROR_BODY.safeParse(response.parsedBody).data?.error;
}
function bodyOf(shape, response, name) {
    const { status } = response;
    if (status === 200) {
        const why = (0,answers/* whyUnreadable */._p)(shape, response.parsedBody);
        if (why) {
            throw new core_problem/* TransientError */.N_({ object: name, message: `Google's answer cannot be read: ${why}.` });
        }
        return response.parsedBody;
    }
    const error = errorIn(response);
    const problem = {
        object: name,
        reason: error?.status ?? `HTTP ${status}`,
        message: error?.message ?? "The answer is not one of Google's API.",
    };
    if (TRANSIENT_STATUSES.has(status))
        throw new core_problem/* TransientError */.N_(problem);
    if (status === 401) {
        throw new core_problem/* Failure */.HR({
            ...problem,
            remedy: `${TOKEN_REMEDY} It lasts an hour and cannot be renewed here; a rerun joins an operation that is under way.`,
        });
    }
    if (status === 403) {
        throw new core_problem/* Forbidden */.cw({
            ...problem,
            remedy: 'Give the service account roles/gkemulticloud.admin, or .viewer for plan and wait.',
        });
    }
    throw new core_problem/* Failure */.HR(problem);
}

// EXTERNAL MODULE: ./src/kinds/gke-cluster/schema.ts + 1 modules
var schema = __webpack_require__(6609);
;// CONCATENATED MODULE: ./src/kinds/gke-cluster/proposal.ts




/** The paths that an updateMask may hold, in Google's own mixed spelling. */
const UPDATABLE = [
    'description',
    'annotations',
    'azureClient',
    'azure_services_authentication',
    'authorization.admin_users',
    'authorization.admin_groups',
    'control_plane.version',
    'control_plane.vm_size',
    'control_plane.root_volume.size_gib',
    'control_plane.ssh_config.authorized_key',
    'control_plane.proxy_config',
    'logging_config.component_config.enable_components',
    'monitoring_config.managed_prometheus_config.enabled',
];
/** Free text, where letter case counts. The rest are ids, enums and numbers. */
const EXACT = /^(description|annotations\.|controlPlane\.tags\.)/;
const KEYS = /^controlPlane\.(sshConfig\.authorizedKey|configEncryption\.publicKey)$/;
const NAMES = /^(azureClient|fleet\.project)$/;
function creation({ body }) {
    if (!body.azureClient && !body.azureServicesAuthentication) {
        throw new core_problem/* Failure */.HR({
            message: 'The cluster does not exist, and creating it needs client or azureServicesAuthentication.',
        });
    }
    return (0,kinds_fields/* compact */.oE)(body);
}
function differences({ body }, live) {
    return (0,kinds_fields/* diff */.Ui)((0,kinds_fields/* compact */.oE)(live), (0,kinds_fields/* overlay */.Lw)(live, body)).filter((field) => !isSame(field));
}
/** Throws if a field cannot be updated, since re-creating a cluster would lose all that it runs. */
function update(spec, live, fields) {
    const paths = (0,change/* pathsOf */.wG)(fields);
    const fixed = paths.filter((path) => !maskOf(path));
    if (fixed.length > 0) {
        throw new core_problem/* Failure */.HR({
            message: `Google cannot update ${fixed.join(', ')}.`,
            remedy: 'Put the live value back, or create a cluster under another name.',
        });
    }
    const desired = (0,kinds_fields/* overlay */.Lw)(live, spec.body);
    const sections = paths.map((path) => path.replace(/\..*/s, ''));
    return {
        updateMask: [...new Set(paths.map(maskOf))].join(','),
        body: { ...Object.fromEntries(sections.map((name) => [name, desired[name]])), etag: live.etag },
    };
}
function maskOf(path) {
    return UPDATABLE.find((mask) => {
        const inCamelCase = mask.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
        return `${path}.`.startsWith(`${inCamelCase}.`);
    });
}
function isSame({ path, before, after }) {
    if (EXACT.test(path))
        return false;
    // Google leaves out a flag that is false.
    if (typeof before !== 'string' || typeof after !== 'string') {
        return (0,kinds_fields/* isAlike */.HI)(before ?? false, after ?? false);
    }
    if (KEYS.test(path))
        return before.trim() === after.trim();
    if (!NAMES.test(path))
        return (0,kinds_fields/* isAlike */.HI)(before, after);
    const [[, liveProject = '', ...liveRest], [, project = '', ...rest]] = [
        before.split('/'),
        after.split('/'),
    ];
    return (0,schema/* mayBeSameProject */.s)(liveProject, project) && liveRest.join() === rest.join();
}

;// CONCATENATED MODULE: ./src/kinds/gke-cluster/resource.ts





const BUSY = new Set(['PROVISIONING', 'RECONCILING', 'STOPPING']);
const BROKEN = new Set(['ERROR', 'DEGRADED']);
/** A cluster of GKE on Azure. */
class GkeResource {
    kind;
    spec;
    context;
    name;
    after = [];
    #id;
    #object;
    #google;
    #operation;
    constructor(kind, spec, context) {
        this.kind = kind;
        this.spec = spec;
        this.context = context;
        this.name = spec.key;
        this.#google = new Google(context.transport, spec.google);
        this.#id = `${spec.parent}/azureClusters/${spec.name}`;
        this.#object = `GKE cluster ${spec.key}`;
    }
    async plan(goal) {
        const live = await this.#read((google) => google.getCluster(this.#id));
        let writing = { change: change/* NO_CHANGE */.XG };
        if (goal === 'absent' && live)
            writing = await this.#delete(live);
        // One that is being deleted has to be created again, once it is gone.
        if (goal === 'present') {
            writing = live && live.state !== 'STOPPING' ? this.#update(live) : this.#create(live);
        }
        return { ...writing, outputs: outputsOf(live), check: () => this.#check(goal) };
    }
    #create(old) {
        const body = creation(this.spec);
        const collection = `${this.spec.parent}/azureClusters`;
        return {
            change: (0,kinds_fields/* changeOf */.C2)('create', { fields: (0,kinds_fields/* diff */.Ui)({}, body) }),
            write: () => this.#send(old, 'POST', collection, { azureClusterId: this.spec.name }, body),
        };
    }
    #update(live) {
        const fields = differences(this.spec, live);
        if (fields.length === 0)
            return { change: change/* NO_CHANGE */.XG };
        const { updateMask, body } = update(this.spec, live, fields);
        return {
            change: (0,kinds_fields/* changeOf */.C2)('update', { fields }),
            write: () => this.#send(live, 'PATCH', this.#id, { updateMask }, body),
        };
    }
    async #delete(live) {
        const description = `This deletes the GKE cluster ${this.name} and all that it holds.`;
        const names = [...new Set([this.name, this.spec.name])];
        const change = (0,kinds_fields/* changeOf */.C2)('delete', { losses: [{ names, description }] });
        if (live.state === 'STOPPING')
            return { change };
        const pools = await this.#read((google) => google.listNodePools(this.#id));
        if (pools.length > 0) {
            throw new core_problem/* Failure */.HR({
                object: this.#object,
                message: `Google deletes no cluster that has node pools, and this one has ${pools.join(', ')}.`,
                remedy: 'Delete them first, with `gcloud container azure node-pools delete`.',
            });
        }
        const query = { allowMissing: 'true', ...(live.etag && { etag: live.etag }) };
        return { change, write: () => this.#send(live, 'DELETE', this.#id, query) };
    }
    async #send(live, ...request) {
        if (isBusy(live)) {
            return { planAgain: `An earlier operation is still running (${live?.state}).` };
        }
        this.#operation = await this.#google.write(...request);
        this.context.log.info(`${this.#object}: Google started ${this.#operation.name}`);
        return 'sent';
    }
    #read(request) {
        const { deadline, log } = this.context;
        return deadline.retrying(log, () => request(this.#google));
    }
    async #check(goal) {
        // The operation goes first, so that the cluster is read after its end. If Google has
        // forgotten it, the cluster alone tells.
        if (this.#operation && !this.#operation.done) {
            const { name } = this.#operation;
            this.#operation = await this.#read((google) => google.getOperation(name));
        }
        const live = await this.#read((google) => google.getCluster(this.#id));
        return { verdict: this.#verdict(goal, live), outputs: outputsOf(live) };
    }
    #verdict(goal, live) {
        const operation = this.#operation;
        if (operation && !operation.done) {
            return waiting(operation.metadata?.statusDetail ?? live?.state);
        }
        if (operation?.error) {
            const causes = [operation.metadata?.errorDetail, operation.error.message];
            return this.#failed([...new Set(causes)].filter(Boolean).join('\n') || `${operation.name} failed.`);
        }
        if (!live)
            return goal === 'absent' ? { state: 'deleted' } : this.#failed('It does not exist.');
        if (BROKEN.has(live.state ?? '')) {
            const causes = (live.errors ?? []).map(({ message }) => message).join('\n');
            return this.#failed(causes || 'Google gives no reason.', live.state);
        }
        if (live.state !== 'RUNNING' || live.reconciling)
            return waiting(live.state);
        if (goal === 'absent')
            return this.#failed('It is still running after the delete.');
        const unmet = (0,change/* pathsOf */.wG)(differences(this.spec, live));
        if (unmet.length === 0)
            return { state: 'ready' };
        return this.#failed(`It is running, but with another ${unmet.join(', ')} than was asked for.`);
    }
    #failed(message, reason) {
        return { state: 'failed', problem: { object: this.#object, reason, message } };
    }
}
function isBusy(live) {
    return BUSY.has(live?.state ?? '') || live?.reconciling === true;
}
function waiting(progress = 'accepted') {
    return {
        state: 'waiting',
        phase: 'operation',
        note: `Waiting for Google's operation (${progress}).`,
    };
}
function outputsOf(live) {
    if (!live)
        return {};
    return {
        id: live.name,
        reconciling: live.reconciling ?? false,
        ...(0,kinds_fields/* shownFields */.b0)(live, ['state', 'endpoint', 'uid', 'etag', 'createTime', 'updateTime']),
        workloadIdentityConfigs: live.workloadIdentityConfig ? [live.workloadIdentityConfig] : [],
    };
}


/***/ })

};
