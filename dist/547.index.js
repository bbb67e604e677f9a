export const id = 547;
export const ids = [547];
export const modules = {

/***/ 5547:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  GkeResource: () => (/* binding */ GkeResource),
  SHUTDOWN: () => (/* binding */ SHUTDOWN)
});

// EXTERNAL MODULE: ./src/core/change.ts
var change = __webpack_require__(9363);
// EXTERNAL MODULE: ./src/core/problem.ts
var problem = __webpack_require__(652);
// EXTERNAL MODULE: ./src/resources/fields.ts
var resources_fields = __webpack_require__(7312);
// EXTERNAL MODULE: ./src/intent/clusters/specs.ts
var specs = __webpack_require__(7048);
// EXTERNAL MODULE: ./src/resources/clusters/sameness.ts
var sameness = __webpack_require__(7388);
;// CONCATENATED MODULE: ./src/resources/clusters/gke-proposal.ts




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
        throw new problem/* Failure */.HR({
            message: 'The cluster does not exist, and creating it needs client or azureServicesAuthentication.',
        });
    }
    return (0,resources_fields/* compact */.oE)(body);
}
function differences({ body }, live) {
    return (0,resources_fields/* diff */.Ui)((0,resources_fields/* compact */.oE)(live), (0,resources_fields/* overlay */.Lw)(live, body)).filter((field) => !isSame(field));
}
/** Throws if a field cannot be updated, since re-creating a cluster would lose all that it runs. */
function update(spec, live, fields) {
    const paths = fields.map(({ path }) => path);
    const fixed = paths.filter((path) => !maskOf(path));
    if (fixed.length > 0) {
        throw new problem/* Failure */.HR({
            message: `Google cannot update ${fixed.join(', ')}.`,
            remedy: 'Put the live value back, or create a cluster under another name.',
        });
    }
    const wanted = (0,resources_fields/* overlay */.Lw)(live, spec.body);
    const sections = paths.map((path) => path.replace(/\..*/s, ''));
    return {
        updateMask: [...new Set(paths.map(maskOf))].join(','),
        body: { ...Object.fromEntries(sections.map((name) => [name, wanted[name]])), etag: live.etag },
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
        return (0,sameness/* isAlike */.H)(before ?? false, after ?? false);
    }
    if (KEYS.test(path))
        return before.trim() === after.trim();
    if (!NAMES.test(path))
        return (0,sameness/* isAlike */.H)(before, after);
    const [[, liveProject = '', ...liveRest], [, project = '', ...rest]] = [
        before.split('/'),
        after.split('/'),
    ];
    return (0,specs/* mayBeSameProject */.s)(liveProject, project) && liveRest.join() === rest.join();
}

;// CONCATENATED MODULE: ./src/resources/clusters/gke-resource.ts




const SHUTDOWN = {
    message: 'Google shuts GKE on Azure down on 2027-03-17.',
    remedy: 'Move to AKS: the same extensions and Flux configurations apply there. See docs/clusters.md.',
};
const BUSY = new Set(['PROVISIONING', 'RECONCILING', 'STOPPING']);
const BROKEN = new Set(['ERROR', 'DEGRADED']);
/** A cluster of GKE on Azure. */
class GkeResource {
    spec;
    context;
    kind = 'gkeAzureClusters';
    name;
    after = [];
    #id;
    #object;
    #operation;
    constructor(spec, context) {
        this.spec = spec;
        this.context = context;
        this.name = spec.key;
        this.#id = `${spec.parent}/azureClusters/${spec.name}`;
        this.#object = `GKE cluster ${spec.key}`;
    }
    async plan(goal) {
        const live = await this.#get(this.#id);
        let writing = { change: change/* NO_CHANGE */.X };
        if (goal === 'absent' && live)
            writing = await this.#deleting(live);
        // One that is being deleted has to be created again, once it is gone.
        if (goal === 'present') {
            writing = live && live.state !== 'STOPPING' ? this.#updating(live) : this.#creating(live);
        }
        return { ...writing, outputs: outputsOf(live), check: () => this.#check(goal) };
    }
    #creating(old) {
        const body = creation(this.spec);
        const collection = `${this.spec.parent}/azureClusters`;
        return {
            change: changeOf('create', { fields: (0,resources_fields/* diff */.Ui)({}, body) }),
            write: () => this.#send(old, 'POST', collection, { azureClusterId: this.spec.name }, body),
        };
    }
    #updating(live) {
        const fields = differences(this.spec, live);
        if (fields.length === 0)
            return { change: change/* NO_CHANGE */.X };
        const { updateMask, body } = update(this.spec, live, fields);
        return {
            change: changeOf('update', { fields }),
            write: () => this.#send(live, 'PATCH', this.#id, { updateMask }, body),
        };
    }
    async #deleting(live) {
        const description = `This deletes the GKE cluster ${this.name} and all that it holds.`;
        const names = [...new Set([this.name, this.spec.name])];
        const change = changeOf('delete', { losses: [{ names, description }] });
        if (live.state === 'STOPPING')
            return { change };
        const pools = await this.#nodePools();
        if (pools.length > 0) {
            throw new problem/* Failure */.HR({
                object: this.#object,
                message: `Google deletes no cluster that has node pools, and this one has ${pools.join(', ')}.`,
                remedy: 'Delete them first, with `gcloud container azure node-pools delete`.',
            });
        }
        const query = { allowMissing: 'true', ...(live.etag && { etag: live.etag }) };
        return { change, write: () => this.#send(live, 'DELETE', this.#id, query) };
    }
    async #nodePools(pageToken) {
        const page = await this.#get(`${this.#id}/azureNodePools`, pageToken ? { pageToken } : {});
        const names = (page?.azureNodePools ?? []).map(({ name }) => name.replace(/.*\//, ''));
        return page?.nextPageToken ? [...names, ...(await this.#nodePools(page.nextPageToken))] : names;
    }
    async #send(live, ...request) {
        if (isBusy(live)) {
            throw new problem/* PassingFault */.yg({
                object: this.#object,
                message: `An earlier operation is still running (${live?.state}).`,
            });
        }
        this.#operation = await this.context.google.write(...request);
        this.context.log.info(`${this.#object}: Google started ${this.#operation.name}`);
    }
    #get(name, query) {
        const { google, deadline, log } = this.context;
        return deadline.retrying(log, () => google.get(name, query));
    }
    async #check(goal) {
        // The operation goes first, so that the cluster is read after its end. If Google has
        // forgotten it, the cluster alone tells.
        if (this.#operation && !this.#operation.done) {
            this.#operation = await this.#get(this.#operation.name);
        }
        const live = await this.#get(this.#id);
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
        const unmet = differences(this.spec, live).map(({ path }) => path);
        if (unmet.length === 0)
            return { state: 'ready' };
        return this.#failed(`It is running, but with another ${unmet.join(', ')} than was asked for.`);
    }
    #failed(message, reason) {
        return { state: 'failed', problem: { object: this.#object, reason, message } };
    }
}
function changeOf(action, parts) {
    return { ...change/* NO_CHANGE */.X, action, isDrift: true, ...parts };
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
        state: live.state ?? null,
        reconciling: live.reconciling ?? false,
        endpoint: live.endpoint ?? null,
        uid: live.uid ?? null,
        etag: live.etag ?? null,
        createTime: live.createTime ?? null,
        updateTime: live.updateTime ?? null,
        workloadIdentityConfigs: live.workloadIdentityConfig ? [live.workloadIdentityConfig] : [],
    };
}


/***/ })

};
