export const id = 487;
export const ids = [487];
export const modules = {

/***/ 9487:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  Checker: () => (/* binding */ Checker)
});

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./src/core/git-url.ts
var git_url = __webpack_require__(9675);
// EXTERNAL MODULE: ./src/core/problem.ts
var core_problem = __webpack_require__(652);
// EXTERNAL MODULE: ./src/core/secret.ts
var secret = __webpack_require__(2559);
// EXTERNAL MODULE: ./node_modules/diff/libesm/patch/create.js + 3 modules
var create = __webpack_require__(6563);
// EXTERNAL MODULE: ./node_modules/yaml/dist/index.js
var dist = __webpack_require__(8815);
;// CONCATENATED MODULE: ./src/manifests/diff/yaml.ts


/** Past this many differing lines, the search for the shortest diff takes quadratic time. */
const MAX_EDIT_LENGTH = 1000;
/** Flux reads YAML 1.1, so text such as `yes` is quoted. */
function yamlOf(content) {
    if (content === undefined)
        return '';
    return (0,dist/* stringify */.As)(content, {
        compat: 'yaml-1.1',
        sortMapEntries: true,
        aliasDuplicateObjects: false,
        lineWidth: 0,
    });
}
/** The lines of a unified diff. An absent side is an object that does not exist. */
function unifiedDiff(before, after) {
    const [old, next] = [yamlOf(before), yamlOf(after)];
    const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH };
    const patch = old && next ? (0,create/* structuredPatch */.YB)('', '', old, next, '', '', options) : undefined;
    if (!patch)
        return [...marked('-', old), ...marked('+', next)];
    return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
        `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
        ...lines,
    ]);
}
function marked(mark, text) {
    const lines = text.split('\n').slice(0, -1);
    return lines.map((line) => mark + line);
}
/** Every object of a render, each under a comment that names its owner. Secrets' values are hidden. */
function manifestsYaml({ kustomizations }, title = '') {
    return kustomizations.flatMap((one) => documentsOf(one, title && `${title}: `)).join('');
}
function documentsOf(kustomization, prefix) {
    const document = (comment, object) => `---\n# ${(prefix + comment).replace(/[\s\p{Cc}]+/gu, ' ')}\n${yamlOf(object?.content)}`;
    const owner = `Kustomization ${kustomization.id}`;
    if (kustomization.outcome !== 'built') {
        return [document(`${owner} was not built. ${kustomization.problem.message}`)];
    }
    return [
        ...kustomization.objects.map((object) => document(owner, object)),
        ...kustomization.charts.flatMap((chart) => {
            const name = `The chart of HelmRelease ${chart.release.namespace}/${chart.release.name}`;
            return chart.outcome === 'rendered'
                ? chart.objects.map((object) => document(name, object))
                : document(`${name} was not rendered. ${chart.problem.message}`);
        }),
    ];
}

// EXTERNAL MODULE: ./src/core/manifests.ts
var manifests = __webpack_require__(1085);
// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(7975);
;// CONCATENATED MODULE: ./src/manifests/diff/fields.ts
// A manifest may hold anything anywhere, so fields are read without trusting their shape.
function isObject(value) {
    return typeof value === 'object' && value !== null && !Array.isArray(value);
}
function valueAt(value, ...path) {
    return path.reduce((inner, key) => typeof inner === 'object' && inner !== null && Object.hasOwn(inner, key)
        ? inner[key]
        : undefined, value);
}
function textAt(value, ...path) {
    const text = valueAt(value, ...path);
    return typeof text === 'string' && text !== '' ? text : undefined;
}
function listAt(value, ...path) {
    const list = valueAt(value, ...path);
    return Array.isArray(list) ? list : [];
}
function annotationOf({ content }, name) {
    return textAt(content, 'metadata', 'annotations', name);
}
/** Flux takes an instruction such as `prune: disabled` from a label or an annotation, in any case. */
function tellsFlux({ content }, name, value) {
    const key = `kustomize.toolkit.fluxcd.io/${name}`;
    return ['labels', 'annotations'].some((field) => textAt(content, 'metadata', field, key)?.toLowerCase() === value);
}
/** Flux neither applies nor prunes such an object. */
function isIgnoredByFlux(object) {
    return tellsFlux(object, 'reconcile', 'disabled') || tellsFlux(object, 'ssa', 'ignore');
}
/** Whether the text holds a variable whose value only the cluster has. */
function isUnknown(text) {
    return text?.includes('${') ?? false;
}

;// CONCATENATED MODULE: ./src/manifests/diff/kinds.ts

/** The kinds of Kubernetes and Flux, by API group. A `*` marks a cluster-wide one. */
const KINDS = {
    '': `ConfigMap Endpoints LimitRange *Namespace *Node *PersistentVolume PersistentVolumeClaim Pod
    PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount`,
    'admissionregistration.k8s.io': `*MutatingWebhookConfiguration *ValidatingAdmissionPolicy
    *ValidatingAdmissionPolicyBinding *ValidatingWebhookConfiguration`,
    'apiextensions.k8s.io': '*CustomResourceDefinition',
    'apiregistration.k8s.io': '*APIService',
    apps: 'DaemonSet Deployment ReplicaSet StatefulSet',
    autoscaling: 'HorizontalPodAutoscaler',
    batch: 'CronJob Job',
    'coordination.k8s.io': 'Lease',
    'discovery.k8s.io': 'EndpointSlice',
    'flowcontrol.apiserver.k8s.io': '*FlowSchema *PriorityLevelConfiguration',
    'networking.k8s.io': 'Ingress *IngressClass NetworkPolicy',
    'node.k8s.io': '*RuntimeClass',
    policy: 'PodDisruptionBudget',
    'rbac.authorization.k8s.io': '*ClusterRole *ClusterRoleBinding Role RoleBinding',
    'scheduling.k8s.io': '*PriorityClass',
    'storage.k8s.io': '*CSIDriver *StorageClass *VolumeAttributesClass',
    'helm.toolkit.fluxcd.io': 'HelmRelease',
    'image.toolkit.fluxcd.io': 'ImagePolicy ImageRepository ImageUpdateAutomation',
    'kustomize.toolkit.fluxcd.io': 'Kustomization',
    'notification.toolkit.fluxcd.io': 'Alert Provider Receiver',
    'source.toolkit.fluxcd.io': 'Bucket GitRepository HelmChart HelmRepository OCIRepository',
};
const KNOWN_SCOPES = new Map(Object.entries(KINDS).flatMap(([group, kinds]) => kinds.split(/\s+/).map((kind) => [`${group}/${kind.replace('*', '')}`, !kind.startsWith('*')])));
/** `apps/Deployment`. An object stays the same one when only its API version changes. */
function groupKind({ apiVersion, kind }) {
    return `${apiVersion.split('/').at(-2) ?? ''}/${kind}`;
}
/** The kind, if it is Kubernetes' or Flux's own. Other groups reuse names such as `Service`. */
function knownKind(object) {
    return KNOWN_SCOPES.has(groupKind(object)) ? object.kind : undefined;
}
/** The `group/Kind` that a CustomResourceDefinition defines. */
function definedKind(object) {
    if (knownKind(object) !== 'CustomResourceDefinition')
        return undefined;
    const { spec } = object.content;
    return `${textAt(spec, 'group')}/${textAt(spec, 'names', 'kind')}`;
}
/** The known kinds, and those that these objects define. */
function scopesWith(objects) {
    const scopes = new Map(KNOWN_SCOPES);
    for (const object of objects) {
        const kind = definedKind(object);
        const scope = textAt(object.content, 'spec', 'scope');
        if (kind && (scope === 'Namespaced' || scope === 'Cluster')) {
            scopes.set(kind, scope === 'Namespaced');
        }
    }
    return scopes;
}
const HOLDS_DATA = {
    PersistentVolumeClaim: 'Its volume and the data on it may go too.',
    PersistentVolume: 'Its disk and the data on it may go too.',
    StatefulSet: 'Its pods stop, and its retention policy decides whether its claims stay.',
    Namespace: 'Everything in it goes too.',
    CustomResourceDefinition: 'Every object of its kind goes too.',
    HelmRelease: 'Helm uninstalls what it installed, volume claims included.',
};
/** What may be lost when the object is deleted, if it holds data. */
function dataAtStake(object) {
    return HOLDS_DATA[knownKind(object) ?? ''];
}

;// CONCATENATED MODULE: ./src/manifests/diff/inventory.ts


/** The key of an object on the cluster that this kustomization applies to. */
function keyOf(kustomization, kind, namespace, name) {
    return [kustomization.isRemote ? kustomization.id : '', kind, namespace, name].join(' ');
}
function labelOf({ object, namespace }) {
    return `${object.kind} ${namespace ? `${namespace}/` : ''}${object.name}`;
}
function ownerOf({ release, kustomization }) {
    return release ? labelOf(release) : `Kustomization ${kustomization.id}`;
}
function grouped(items, key) {
    const groups = new Map();
    for (const item of items) {
        const name = key(item);
        if (!groups.get(name)?.push(item))
            groups.set(name, [item]);
    }
    return groups;
}
/** Renders of one configuration are read together, so that all agree on each kind's scope. */
function scopesOf(renders) {
    const all = renders.flatMap((render) => render?.kustomizations ?? []);
    return scopesWith(all.flatMap((one) => (one.outcome === 'built' ? one.objects : [])));
}
function inventoryOf({ kustomizations }, scopes) {
    const entries = kustomizations.flatMap((one) => entriesOf(one, scopes));
    return {
        kustomizations: new Map(kustomizations.map((one) => [one.id, one])),
        entries,
        byKey: grouped(entries, ({ key }) => key),
        scopes,
    };
}
function entriesOf(kustomization, scopes) {
    if (kustomization.outcome !== 'built')
        return [];
    const entryOf = (object, fallback) => {
        const kind = groupKind(object);
        const namespace = scopes.get(kind) === false ? undefined : object.namespace || fallback;
        const key = keyOf(kustomization, kind, namespace, object.name);
        return { key, object, namespace, kustomization };
    };
    const charts = new Map(kustomization.charts.map((chart) => [entryOf(chart.release).key, chart]));
    return kustomization.objects.flatMap((object) => {
        const entry = entryOf(object);
        const chart = charts.get(entry.key);
        if (!chart)
            return entry;
        const release = { ...entry, chart };
        if (chart.outcome !== 'rendered')
            return release;
        const made = chart.objects.filter((one) => !isHelmTest(one));
        return [release, ...made.map((one) => ({ ...entryOf(one, chart.namespace), release }))];
    });
}
/** A chart's tests are not installed, and often have random names. */
function isHelmTest(object) {
    return /^test(-success|-failure)?$/.test(annotationOf(object, 'helm.sh/hook') ?? '');
}

;// CONCATENATED MODULE: ./src/manifests/diff/releases.ts



const EXACT_VERSION = /^v?\d+\.\d+\.\d+\S*$/;
function compareRelease(entry, chart, running, desired) {
    const old = running.byKey.get(entry.key)?.[0];
    const after = versionOf(entry, desired);
    const named = { namespace: entry.namespace ?? '', name: entry.object.name, chart: chart.name };
    const isRendered = [chart, old?.chart ?? chart].every(({ outcome }) => outcome === 'rendered');
    if (!old?.chart) {
        const change = { ...named, after, runsHelm: !isSuspended(entry), isRendered };
        return { entry, chart, isStale: false, change };
    }
    const before = versionOf(old, running);
    const differs = (...path) => !(0,external_node_util_.isDeepStrictEqual)(valueAt(old.object.content, 'spec', ...path), valueAt(entry.object.content, 'spec', ...path));
    const filesDiffer = Boolean(chart.files && old.chart.files && chart.files.digest !== old.chart.files.digest);
    // A change to `spec.chart` makes Flux package the chart again, whatever its version.
    const isStale = filesDiffer &&
        before === after &&
        chart.reconcileStrategy === 'ChartVersion' &&
        !differs('chart');
    const isNewChart = (filesDiffer && chart.reconcileStrategy === 'Revision') ||
        (before !== after && [before, after].every((version) => EXACT_VERSION.test(version ?? '')));
    // A value that the chart puts into a Secret is hidden, and shows only in the digest.
    const valuesDiffer = differs('values') || chart.valuesDigest !== old.chart.valuesDigest;
    const isChanged = differs() ||
        valuesDiffer ||
        before !== after ||
        (filesDiffer && !isStale) ||
        !(0,external_node_util_.isDeepStrictEqual)(inputsOf(old, running), inputsOf(entry, desired));
    if (!isChanged)
        return { entry, chart, isStale };
    // A variable that is known on one side only may have the same value on both.
    const isComparable = (0,external_node_util_.isDeepStrictEqual)(old.object.unknownVariables, entry.object.unknownVariables);
    const isNewInput = isComparable && (valuesDiffer || differs('postRenderers'));
    const runsHelm = !isSuspended(entry) && (isNewChart || isNewInput);
    return { entry, chart, isStale, change: { ...named, before, after, runsHelm, isRendered } };
}
function isSuspended({ object, kustomization }) {
    return Boolean(kustomization.isSuspended) || valueAt(object.content, 'spec', 'suspend') === true;
}
function referred(from, group, ref, all) {
    const namespace = textAt(ref, 'namespace') ?? from.namespace;
    const kind = `${group}/${textAt(ref, 'kind')}`;
    const key = keyOf(from.kustomization, kind, namespace, textAt(ref, 'name') ?? '');
    return all.byKey.get(key)?.slice(0, 1) ?? [];
}
function chartSourceOf(release, all) {
    const ref = valueAt(release.object.content, 'spec', 'chartRef');
    return referred(release, 'source.toolkit.fluxcd.io', ref, all)[0]?.object.content.spec;
}
/** A release with `chartRef` leaves the version to the object that it refers to. */
function versionOf(release, all) {
    const source = chartSourceOf(release, all);
    const refs = ['digest', 'semver', 'tag'].map((field) => textAt(source, 'ref', field));
    return [release.chart?.version, ...refs, textAt(source, 'version')].find(Boolean);
}
/** What the release reads from other objects of the same commit. */
function inputsOf(release, all) {
    const values = listAt(release.object.content, 'spec', 'valuesFrom')
        .flatMap((ref) => referred(release, '', ref, all))
        .map(({ object }) => object.secret?.digest ?? object.content.data);
    return [valueAt(chartSourceOf(release, all), 'url'), values];
}

;// CONCATENATED MODULE: ./src/manifests/diff/removal.ts



const deleted = (note) => ({ action: 'deleted', note });
const orphaned = (note) => ({ action: 'orphaned', note });
/** Follows deletions from each object to what goes with it. Each object is judged once. */
class Removals {
    running;
    desired;
    unknownPrune;
    isUpgraded;
    #known = new Map();
    #definitions = new Map();
    constructor(running, desired, unknownPrune, 
    /** Whether Helm would replace this release's objects with ones that are known. */
    isUpgraded) {
        this.running = running;
        this.desired = desired;
        this.unknownPrune = unknownPrune;
        this.isUpgraded = isUpgraded;
        for (const entry of running.entries) {
            if (!entry.kustomization.isRemote)
                this.#definitions.set(definedKind(entry.object), entry);
        }
    }
    /** Nothing for an object that stays, or whose future is not known. */
    of(entry) {
        if (!this.#known.has(entry)) {
            // A Kustomization may declare itself, or its own Namespace.
            this.#known.set(entry, undefined);
            this.#known.set(entry, this.#judge(entry));
        }
        return this.#known.get(entry);
    }
    /** What the object's present owner does once the object is no longer its own. */
    byOwner(entry, isOwnerDeleted = false) {
        if (entry.release)
            return this.#byHelm(entry, entry.release);
        const { kustomization } = entry;
        const next = this.desired.kustomizations.get(kustomization.id);
        const removal = next && !isOwnerDeleted ? this.#byPruning(next) : this.#byDeletion(kustomization);
        if (removal?.action !== 'deleted')
            return removal;
        if (tellsFlux(entry.object, 'prune', 'disabled'))
            return orphaned('It has `prune: disabled`.');
        return isIgnoredByFlux(entry.object) ? orphaned('It tells Flux to leave it alone.') : removal;
    }
    /** The object that declares a nested kustomization. */
    declarationOf({ parent, namespace, name }) {
        const owner = this.running.kustomizations.get(parent ?? '');
        if (!owner)
            return undefined;
        return this.#find(keyOf(owner, 'kustomize.toolkit.fluxcd.io/Kustomization', namespace, name));
    }
    #find(key) {
        return this.running.byKey.get(key)?.[0];
    }
    #judge(entry) {
        const next = this.desired.byKey.get(entry.key)?.[0];
        const own = next ? this.#withOwner(entry, next) : this.byOwner(entry);
        if (own?.action === 'deleted')
            return own;
        const container = [
            this.#find(keyOf(entry.kustomization, '/Namespace', undefined, entry.namespace ?? '')),
            entry.kustomization.isRemote ? undefined : this.#definitions.get(groupKind(entry.object)),
        ].find((one) => one && this.of(one)?.action === 'deleted');
        if (!container)
            return own;
        const still = next ? ', although it is still in the manifests' : '';
        return deleted(`It goes with \`${labelOf(container)}\`${still}.`);
    }
    /** An object that is still declared can go with an owner whose Namespace is pruned. */
    #withOwner(entry, next) {
        const owner = entry.release ?? this.declarationOf(entry.kustomization);
        if (!owner || ownerOf(entry) !== ownerOf(next))
            return undefined;
        return this.of(owner)?.action === 'deleted' ? this.byOwner(entry, true) : undefined;
    }
    #byPruning({ id, outcome, prune }) {
        if (outcome !== 'built')
            return undefined;
        if (this.unknownPrune.includes(id)) {
            return deleted(`It stays if \`prune\` is off for Kustomization \`${id}\`, which is not known.`);
        }
        return prune ? deleted() : orphaned(`Kustomization \`${id}\` does not prune.`);
    }
    #byDeletion(old) {
        const name = `Kustomization \`${old.id}\``;
        const isUnsure = this.unknownPrune.includes(old.id);
        const declaration = this.declarationOf(old);
        if (old.parent && (!declaration || this.of(declaration)?.action !== 'deleted'))
            return undefined;
        const policy = textAt(declaration?.object.content, 'spec', 'deletionPolicy') ?? 'MirrorPrune';
        const prunes = policy === 'MirrorPrune' ? old.prune || isUnsure : policy !== 'Orphan';
        if (old.isSuspended)
            return orphaned(`${name} is removed while it is suspended.`);
        if (!prunes)
            return orphaned(`${name} is removed, and does not prune.`);
        return deleted(`It goes with ${name}${isUnsure ? ', if `prune` is on there' : ''}.`);
    }
    #byHelm({ object }, release) {
        const name = `\`${labelOf(release)}\``;
        const isUninstalled = this.of(release)?.action === 'deleted';
        if (!isUninstalled && !this.isUpgraded(release))
            return undefined;
        if (annotationOf(object, 'helm.sh/resource-policy') === 'keep') {
            return orphaned('It has `helm.sh/resource-policy: keep`.');
        }
        if (annotationOf(object, 'helm.sh/hook'))
            return orphaned('Helm does not delete a hook.');
        if (!isUninstalled)
            return deleted(`The chart of ${name} no longer makes it.`);
        return valueAt(release.object.content, 'spec', 'suspend') === true
            ? orphaned(`${name} is removed while it is suspended.`)
            : deleted(`It goes with ${name}.`);
    }
}

;// CONCATENATED MODULE: ./src/manifests/diff/compare.ts





/** What kustomize appends to the name of a generated ConfigMap or Secret. */
const NAME_HASH = /-[2456789bcdfghkmt]{10}$/;
/** The same for each generation of a generated object. */
function keyWithoutHash({ key, object }) {
    const isGenerated = ['ConfigMap', 'Secret'].includes(knownKind(object) ?? '');
    return isGenerated ? key.replace(NAME_HASH, '-#') : key;
}
function compare(running, desired, unknownPrune) {
    const isPastKnown = ({ id, parent }) => {
        const old = running.kustomizations.get(id);
        const owner = desired.kustomizations.get(parent ?? '');
        return old ? old.outcome === 'built' : !owner || isPastKnown(owner);
    };
    const comparable = firstOfEach(desired).filter(({ key, kustomization }) => running.byKey.has(key) || isPastKnown(kustomization));
    const releases = new Map(comparable.flatMap((entry) => entry.chart ? [[entry.key, compareRelease(entry, entry.chart, running, desired)]] : []));
    // Helm leaves an unchanged release alone, even if its chart renders differently each time.
    const isUpgraded = ({ key }) => releases.get(key)?.change?.isRendered ?? false;
    const removals = new Removals(running, desired, unknownPrune, isUpgraded);
    const gone = firstOfEach(running).flatMap((entry) => {
        const removal = removals.of(entry);
        return removal ? [{ ...removal, entry }] : [];
    });
    const goneKeys = new Set(gone.map(({ entry }) => entry.key));
    const others = comparable
        .filter(({ key, release }) => !goneKeys.has(key) && (!release || isUpgraded(release)))
        .flatMap((entry) => differenceOf(entry, running, desired, removals) ?? []);
    return {
        differences: pairHashed([...gone, ...others]),
        releases: [...releases.values()],
        unknowns: unknownsOf(running, desired, removals),
    };
}
function firstOfEach({ byKey }) {
    return [...byKey.values()].flatMap((entries) => entries.slice(0, 1));
}
function differenceOf(first, running, desired, removals) {
    const olds = running.byKey.get(first.key) ?? [];
    // Of an object that is declared twice, each owner's version is compared with its own.
    const owners = new Map(olds.map((one) => [ownerOf(one), one]));
    const pairs = (desired.byKey.get(first.key) ?? []).map((entry) => ({
        entry,
        old: owners.get(ownerOf(entry)) ?? olds[0],
    }));
    const changed = pairs.find(({ entry: { object }, old }) => !(0,external_node_util_.isDeepStrictEqual)(old?.object.content, object.content) ||
        old?.object.secret?.digest !== object.secret?.digest);
    const { entry, old } = changed ?? { entry: first, old: olds[0] };
    if (!old)
        return { action: 'added', entry };
    if (pairs.some((pair) => owners.has(ownerOf(pair.entry)))) {
        return changed && { action: 'changed', entry, old };
    }
    return {
        action: changed ? 'changed' : 'moved',
        entry,
        old,
        note: `It moves from \`${ownerOf(old)}\` to \`${ownerOf(entry)}\`.`,
        mayBeRecreated: removals.byOwner(old)?.action === 'deleted',
    };
}
/** A generated object whose hash changes is one change, not an addition and a removal. */
function pairHashed(differences) {
    return [...grouped(differences, ({ entry }) => keyWithoutHash(entry)).values()].flatMap((group) => {
        const [gone, added] = group;
        if (group.length !== 2 || !gone || gone.old || gone.action === 'added')
            return group;
        if (added?.action !== 'added')
            return group;
        const fate = gone.action === 'orphaned' ? ', which stays in the cluster' : '';
        const note = `It replaces \`${gone.entry.object.name}\`${fate}.`;
        return { action: 'changed', entry: added.entry, old: gone.entry, note };
    });
}
function unknownsOf(running, desired, removals) {
    const ids = new Set([...desired.kustomizations.keys(), ...running.kustomizations.keys()]);
    return [...ids].flatMap((id) => {
        const old = running.kustomizations.get(id);
        const next = desired.kustomizations.get(id);
        const name = `Kustomization \`${id}\``;
        if (next?.outcome === 'failed')
            return `${name} does not build, so it was not compared.`;
        if (next?.outcome === 'not-checked')
            return `${name} was not built, so it was not compared.`;
        if (old && old.outcome !== 'built') {
            return `What ${name} has applied so far is not known: ${old.problem.message}`;
        }
        const declaration = old && !next ? removals.declarationOf(old) : undefined;
        return declaration && removals.of(declaration)?.action === 'orphaned'
            ? `${name} stays in the cluster and goes on applying its path, which was not compared.`
            : [];
    });
}

// EXTERNAL MODULE: ./src/report/text.ts
var report_text = __webpack_require__(5655);
;// CONCATENATED MODULE: ./src/manifests/diff/images.ts


/** The images that change in objects that stay, each pair once. */
function imageChanges(differences, isFromBase) {
    const changes = differences.flatMap((difference) => {
        const { old, entry } = difference;
        const where = { object: labelOf(entry), isFromBase: isFromBase(difference) || undefined };
        if (!old)
            return [];
        const [olds, news] = [imagesOf(old), imagesOf(entry)];
        const [oldImages, newImages] = [new Set(olds.values()), new Set(news.values())];
        return [...new Set([...olds.keys(), ...news.keys()])]
            .map((place) => ({ before: olds.get(place), after: news.get(place), ...where }))
            .filter(({ before, after }) => before && after
            ? before !== after
            : !oldImages.has(after ?? '') && !newImages.has(before ?? ''));
    });
    const groups = grouped(changes, (one) => `${one.before} ${one.after} ${one.isFromBase}`);
    return [...groups.values()].flatMap((group) => {
        const count = new Set(group.map(({ object }) => object)).size;
        return group.slice(0, 1).map((first) => ({ ...first, count }));
    });
}
/** By place, where a list item goes by its name. A rendered chart's own objects show its images. */
function imagesOf({ object, chart }) {
    const images = new Map();
    function visit(value, place) {
        if (typeof value !== 'object' || value === null)
            return;
        for (const [key, inner] of Object.entries(value)) {
            const here = `${place}.${(Array.isArray(value) && textAt(inner, 'name')) || key}`;
            const image = key === 'image' && imageIn(inner);
            if (image)
                images.set(here, image);
            else
                visit(inner, here);
        }
    }
    if (chart?.outcome !== 'rendered')
        visit(object.content.spec, '');
    return images;
}
/** A container's image, or the `repository` and `tag` by which most charts' values name one. */
function imageIn(value) {
    if (!isObject(value))
        return textAt(value);
    const tag = typeof value.tag === 'number' ? value.tag : textAt(value, 'tag');
    return [textAt(value, 'repository'), tag].filter(Boolean).join(':');
}

;// CONCATENATED MODULE: ./src/manifests/diff/describe.ts








// These keep a result small enough for a Report. `manifests-file` has every object whole.
const MAX_OBJECTS = 500;
const MAX_IMAGES = 100;
const MAX_DIFF_LINES = 300;
const MAX_DELETED_LINES = 30;
const MAX_LINE_LENGTH = 300;
const MAX_DIFF_CHARACTERS = 200_000;
const MAX_NAMES = 5;
function describeDiff(whole, desired, steps) {
    const { differences } = whole;
    const originOf = originsIn(steps);
    const isFromBase = (one) => originOf(one) === 'base';
    const rank = (one) => manifests/* OBJECT_ACTIONS */.QI.indexOf(one.action) * 4 +
        (dataAtStake(one.entry.object) ? 0 : 2) +
        Number(isFromBase(one));
    const renamed = new Map(differences.flatMap(({ old, entry }) => old && old.key !== entry.key ? [[old.object.name, entry.object.name]] : []));
    let room = MAX_DIFF_CHARACTERS;
    const objects = differences
        .toSorted((a, b) => rank(a) - rank(b))
        .slice(0, MAX_OBJECTS)
        .map((one) => {
        const { remark, ...text } = room > 0 ? textOf(one, renamed) : { remark: 'Its diff is cut.' };
        room -= text.diff?.length ?? 0;
        const waits = one.entry.kustomization.isSuspended && 'Its kustomization is suspended.';
        const note = [one.note, remark, waits].filter(Boolean).join(' ') || undefined;
        return { action: one.action, object: labelOf(one.entry), note, ...text, from: originOf(one) };
    });
    const counts = { deleted: 0, orphaned: 0, changed: 0, moved: 0, added: 0 };
    for (const { action } of differences)
        counts[action]++;
    return {
        counts,
        fromBase: differences.filter(isFromBase).length,
        images: imageChanges(differences, isFromBase).slice(0, MAX_IMAGES),
        objects,
        releases: whole.releases.flatMap(({ change }) => change ?? []),
        unknowns: [...whole.unknowns, ...unseenIn(whole, desired)],
    };
}
function originsIn(steps) {
    if (!steps || steps.toBase.differences.length === 0)
        return () => undefined;
    const keysOf = ({ differences }) => new Set(differences.map(({ entry }) => keyWithoutHash(entry)));
    const [ofBase, ofPullRequest] = [keysOf(steps.toBase), keysOf(steps.fromBase)];
    return ({ entry }) => {
        const key = keyWithoutHash(entry);
        if (ofPullRequest.has(key))
            return ofBase.has(key) ? 'both' : 'pull-request';
        return ofBase.has(key) ? 'base' : undefined;
    };
}
function textOf({ action, old, entry }, renamed) {
    if (action === 'orphaned' || action === 'moved')
        return {};
    if (entry.object.secret || old?.object.secret)
        return {};
    const { content } = entry.object;
    const followed = new Set();
    const before = withNames(old?.object.content, renamed, followed);
    const lines = action === 'deleted' ? unifiedDiff(content, undefined) : unifiedDiff(before, content);
    followed.delete(entry.object.name);
    const remark = followed.size > 0 ? `It now refers to ${some([...followed])}.` : undefined;
    if (lines.length === 0)
        return { remark };
    const shown = lines
        .slice(0, action === 'deleted' ? MAX_DELETED_LINES : MAX_DIFF_LINES)
        .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line));
    return { remark, diff: shown.join('\n'), cutLines: lines.length - shown.length || undefined };
}
/** The old content with generated objects' new names, so that references make no lines of diff. */
function withNames(value, renamed, followed) {
    if (Array.isArray(value))
        return value.map((item) => withNames(item, renamed, followed) ?? null);
    if (isObject(value)) {
        return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withNames(inner, renamed, followed)]));
    }
    const name = typeof value === 'string' ? renamed.get(value) : undefined;
    if (name)
        followed.add(name);
    return name ?? value;
}
function unseenIn({ releases }, desired) {
    const unrendered = releases
        .filter(({ chart, change }) => chart.outcome !== 'rendered' || change?.isRendered === false)
        .map(({ entry }) => `${entry.namespace}/${entry.object.name}`);
    const stale = releases
        .filter(({ isStale, change }) => isStale && change?.isRendered)
        .map(({ chart }) => chart.name);
    const variables = [...new Set(desired.entries.flatMap(({ object }) => object.unknownVariables))];
    const sentence = (words, names) => names.length > 0 ? [`${words}: ${some(names)}.`] : [];
    return [
        ...sentence('Charts that were not rendered are compared by version and values', unrendered),
        ...sentence('The diff shows edits to charts that Flux will not package again', stale),
        ...sentence('Variables whose values are not known are compared by name', variables),
    ];
}
/** The first few names as code, and how many more there are. */
function some(names) {
    return (0,report_text/* firstNames */.d9)(names, MAX_NAMES, (name) => `\`${name}\``);
}

;// CONCATENATED MODULE: ./src/manifests/findings/finding.ts

function findingAbout(entry, severity, { message, remedy, cause }) {
    const problem = { object: labelOf(entry), message, remedy, file: entry.object.origin };
    return { severity, kustomization: entry.kustomization.id, problem, cause };
}

;// CONCATENATED MODULE: ./src/manifests/findings/builds.ts


/** What the builds of one commit show by themselves, whatever the cluster is like. */
function buildFindings({ kustomizations, entries, byKey }) {
    return [
        ...[...kustomizations.values()].flatMap(ofKustomization),
        ...entries.flatMap(unsetVariables),
        ...[...byKey.values()].flatMap(declaredTwice),
    ];
}
function ofKustomization(kustomization) {
    const { id, path, origin } = kustomization;
    const finding = (severity, problem) => ({
        severity,
        kustomization: id,
        problem: {
            ...problem,
            object: problem.object ?? `Kustomization ${id}`,
            file: problem.file ?? origin,
        },
    });
    if (kustomization.outcome !== 'built') {
        const { outcome, problem } = kustomization;
        if (outcome === 'not-checked')
            return [finding(outcome, problem)];
        const remedy = `Mend \`${path}\`, or the kustomization's \`path\`. Until then, Flux applies nothing from it.`;
        return [finding('failure', { ...problem, remedy: problem.remedy ?? remedy })];
    }
    const empty = {
        message: `\`${path}\` builds no objects.`,
        remedy: 'Check the path, the `resources` of its kustomization file, and any `.sourceignore`.',
    };
    return [
        ...(kustomization.objects.length === 0 ? [finding('warning', empty)] : []),
        ...kustomization.unknownFields.map(({ field, place }) => finding('warning', {
            message: `Flux ignores the unknown field \`${field}\` in the kustomization file.`,
            remedy: 'Correct its spelling, or remove it.',
            file: place,
        })),
        ...kustomization.charts.flatMap((chart) => {
            // A chart from elsewhere is never rendered. One in the source should have been.
            if (chart.outcome === 'rendered' || (chart.outcome !== 'failed' && !chart.files))
                return [];
            const { namespace, name, origin } = chart.release;
            return finding(chart.outcome === 'failed' ? 'failure' : 'warning', {
                ...chart.problem,
                object: `HelmRelease ${namespace}/${name}`,
                file: chart.problem.file ?? origin,
                remedy: chart.problem.remedy ?? "Run `helm template` on the chart with the release's values.",
            });
        }),
    ];
}
function unsetVariables(entry) {
    const { unsetVariables: names } = entry.object;
    if (names.length === 0)
        return [];
    return findingAbout(entry, 'warning', {
        message: `Flux will put nothing in place of ${some(names)}, for which no value is set.`,
        remedy: 'Set the variable in `substitute`, give it a default as in `${NAME:=value}`, or write `$${NAME}` for text that Flux should leave alone.',
    });
}
function declaredTwice(entries) {
    const declared = entries.filter(({ release }) => !release);
    const owners = [...new Set(declared.map(({ kustomization }) => kustomization.id))];
    if (owners.length < 2)
        return [];
    return declared.slice(-1).map((entry) => findingAbout(entry, 'warning', {
        message: `More than one kustomization declares it: ${some(owners)}.`,
        remedy: 'Declare it once. Each kustomization overwrites the other, and either may prune it.',
    }));
}

;// CONCATENATED MODULE: ./src/manifests/findings/changes.ts






// The warnings that need both what runs and what would run.
/** Stands for a field that the cluster fills in, so that leaving it out is no change. */
const ASSIGNED = Symbol();
const SELECTOR = { 'spec.selector': null };
const IMMUTABLE = {
    Deployment: SELECTOR,
    DaemonSet: SELECTOR,
    ReplicaSet: SELECTOR,
    StatefulSet: {
        ...SELECTOR,
        'spec.serviceName': '',
        'spec.volumeClaimTemplates': [],
        'spec.podManagementPolicy': 'OrderedReady',
    },
    Job: { 'spec.template': null, 'spec.completionMode': 'NonIndexed' },
    Service: { 'spec.clusterIP': ASSIGNED },
    PersistentVolumeClaim: {
        'spec.accessModes': [],
        'spec.storageClassName': ASSIGNED,
        'spec.volumeName': ASSIGNED,
        'spec.volumeMode': 'Filesystem',
    },
    RoleBinding: { 'roleRef.kind': null, 'roleRef.name': null },
    ClusterRoleBinding: { 'roleRef.name': null },
    Secret: { type: 'Opaque' },
    StorageClass: {
        provisioner: null,
        parameters: {},
        reclaimPolicy: 'Delete',
        volumeBindingMode: 'Immediate',
    },
    PriorityClass: { value: 0 },
};
function changeFindings({ differences, releases }) {
    const losses = differences.flatMap((one) => dataLoss(one) ?? []);
    return {
        findings: [
            ...losses.map(({ finding }) => finding),
            ...differences.flatMap((one) => immutableChange(one) ?? []),
            ...releases.filter(({ isStale }) => isStale).map(staleChart),
        ],
        dataLosses: losses.map(({ loss }) => loss),
    };
}
function immutableFields({ old, entry }) {
    const { object } = entry;
    const isSkipped = isIgnoredByFlux(object) || tellsFlux(object, 'ssa', 'ifnotpresent');
    // Helm makes a hook anew each time.
    const isHook = entry.release && annotationOf(object, 'helm.sh/hook');
    if (old?.key !== entry.key || isSkipped || isHook)
        return [];
    const kind = knownKind(object) ?? '';
    const isSealed = ['ConfigMap', 'Secret'].includes(kind) && old.object.content.immutable === true;
    if (isSealed && old.object.secret?.digest !== object.secret?.digest)
        return ['data'];
    const fields = { ...IMMUTABLE[kind], ...(isSealed && { data: {} }) };
    return Object.entries(fields).flatMap(([field, fallback]) => {
        const values = [old.object, object].map(({ content }) => valueAt(content, ...field.split('.')) ?? fallback);
        const isKnown = values.every((value) => value !== ASSIGNED && !(typeof value === 'string' && isUnknown(value)));
        return isKnown && !(0,external_node_util_.isDeepStrictEqual)(values[0], values[1]) ? field : [];
    });
}
function isForced({ object, kustomization, release }) {
    return !release && (kustomization.force || tellsFlux(object, 'force', 'enabled'));
}
function immutableChange(difference) {
    const { entry } = difference;
    const fields = immutableFields(difference);
    if (fields.length === 0 || isForced(entry))
        return undefined;
    return findingAbout(entry, 'warning', {
        message: `Kubernetes does not let ${some(fields)} change on a live object.`,
        remedy: entry.release
            ? 'Undo that change, or rename the object.'
            : 'Rename the object, or let Flux delete and recreate it with `force: true` on the kustomization.',
    });
}
function dataLoss(difference) {
    const { entry } = difference;
    const stake = dataAtStake(entry.object);
    const danger = stake && dangerTo(difference);
    if (!danger)
        return undefined;
    const { kind, name } = entry.object;
    const message = `It ${danger.fate}. ${stake}`;
    const finding = findingAbout(entry, 'warning', { message, remedy: danger.remedy });
    // The file of a deleted object is that of the running commit, and may be gone.
    const file = difference.action === 'deleted' ? undefined : finding.problem.file;
    const names = [[kind, entry.namespace, name].filter(Boolean).join('/'), `${kind}/${name}`];
    return {
        finding: { ...finding, problem: { ...finding.problem, file } },
        loss: { names: [...new Set(names)], description: `${labelOf(entry)} ${danger.fate}. ${stake}` },
    };
}
function dangerTo(difference) {
    const { action, old, entry, mayBeRecreated } = difference;
    const mark = (old ?? entry).release
        ? 'helm.sh/resource-policy: keep'
        : 'kustomize.toolkit.fluxcd.io/prune: disabled';
    const remedy = `To keep it, first deploy the annotation \`${mark}\` on it, and on its Namespace if that goes too.`;
    if (action === 'deleted')
        return { fate: 'would be deleted', remedy };
    if (mayBeRecreated) {
        return { fate: 'moves, and is deleted and created anew if its old owner runs first', remedy };
    }
    const fields = isForced(entry) ? immutableFields(difference) : [];
    if (fields.length === 0)
        return undefined;
    return {
        fate: `would be deleted and created anew, because ${some(fields)} changes under \`force\``,
        remedy: 'To keep it, undo that change.',
    };
}
function staleChart({ entry, chart }) {
    return findingAbout(entry, 'warning', {
        message: `Chart \`${chart.name}\` changed, but its version is still ${chart.version}, so Flux will never deploy the change.`,
        remedy: 'Raise `version` in `Chart.yaml`, or set `reconcileStrategy: Revision` under `spec.chart.spec`.',
    });
}

;// CONCATENATED MODULE: ./src/manifests/findings/string-fields.ts

/**
 * Fields of known kinds that take neither a number nor a boolean, under the field that holds them.
 * List indexes are skipped, and `*` is any key. `scripts/flux/findings.ts` holds this to the API
 * server's schemas.
 */
const STRING_FIELDS = {
    metadata: 'name namespace',
    labels: '*',
    annotations: '*',
    matchLabels: '*',
    nodeSelector: '*',
    selector: '*',
    matchExpressions: 'key values',
    containers: 'name image args command workingDir',
    initContainers: 'name image args command workingDir',
    env: 'name value',
    exec: 'command',
    httpGet: 'path host',
    httpHeaders: 'name value',
    ports: 'name',
    tolerations: 'key value',
    volumes: 'name',
    volumeMounts: 'name mountPath subPath',
    volumeAttributes: '*',
    configMap: 'name',
    configMapRef: 'name',
    configMapKeyRef: 'name key',
    secret: 'secretName',
    secretRef: 'name',
    secretKeyRef: 'name key',
    persistentVolumeClaim: 'claimName',
    subjects: 'name namespace',
    rules: 'host',
    tls: 'hosts secretName',
    spec: `serviceAccountName storageClassName ingressClassName priorityClassName serviceName
    externalName hostname schedule version path targetNamespace releaseName`,
    ref: 'branch tag semver commit',
    images: 'newName newTag',
    substitute: '*',
};
const FIELDS = new Map(Object.entries(STRING_FIELDS).map(([parent, fields]) => [parent, fields.split(/\s+/)]));
function mustBeString(object, path) {
    const keys = path.filter((key) => typeof key === 'string');
    const kind = knownKind(object);
    if (keys[0] === 'metadata')
        return keys.length === 3 && keys[1] === 'annotations';
    if (kind === 'ConfigMap')
        return keys[0] === 'data';
    if (kind === 'Secret')
        return keys[0] === 'data' || keys[0] === 'stringData';
    // A chart's values and a definition's schema may hold anything.
    if (!kind || kind === 'CustomResourceDefinition' || keys[1] === 'values')
        return false;
    const fields = FIELDS.get(keys.at(-2) ?? '') ?? [];
    return fields.some((field) => field === '*' || field === keys.at(-1));
}

;// CONCATENATED MODULE: ./src/manifests/findings/refusals.ts





const RULES = [placement, retyped, removedApi, encrypted, crossNamespace];
function refusalsIn({ entries, scopes }, facts) {
    return entries.flatMap((entry) => {
        if (isIgnoredByFlux(entry.object))
            return [];
        const findings = RULES.flatMap((rule) => rule(entry, facts, scopes) ?? []);
        // A chart may render differently in the cluster, and Flux skips what is there already.
        const isUnsure = entry.release || tellsFlux(entry.object, 'ssa', 'ifnotpresent');
        return isUnsure ? findings.map((one) => ({ ...one, severity: 'warning' })) : findings;
    });
}
function placement(entry, facts, scopes) {
    const { object, namespace } = entry;
    const kind = groupKind(object);
    if (!namespace && scopes.get(kind)) {
        return findingAbout(entry, 'failure', {
            message: 'It has no namespace, and Flux supplies none.',
            remedy: 'Set `namespace:` in `kustomization.yaml`, or `metadata.namespace` on the object.',
        });
    }
    if (!isConfined(entry, facts))
        return undefined;
    // A Role reaches the Namespace that it is in.
    const target = knownKind(object) === 'Namespace' ? object.name : namespace;
    const isElsewhere = facts.namespace && target !== facts.namespace && !isUnknown(target);
    if (target && !isElsewhere)
        return undefined;
    const where = namespace
        ? `It is in namespace \`${namespace}\``
        : `It ${scopes.has(kind) ? 'is cluster-wide' : 'has no namespace'}`;
    const own = facts.namespace ? `\`${facts.namespace}\`` : "the configuration's namespace";
    return findingAbout(entry, 'failure', {
        message: `${where}, and with \`scope: namespace\` Flux may write only to ${own}.`,
        remedy: 'Keep the manifests inside that namespace, or use `scope: cluster`. A new scope replaces the configuration, which needs `allow-destroy`.',
        cause: `rights to ${namespace ?? kind}`,
    });
}
/** Whether the object is applied by an account that Azure has confined to one namespace. */
function isConfined({ kustomization, release }, facts) {
    if (facts.scope !== 'namespace' || kustomization.isRemote)
        return false;
    if (!release && !kustomization.parent)
        return true;
    const spec = release?.object.content.spec;
    if (valueAt(spec, 'kubeConfig'))
        return false;
    const account = release ? textAt(spec, 'serviceAccountName') : kustomization.serviceAccountName;
    const isApplier = account ? account === 'flux-applier' : facts.enforcesMultiTenancy === true;
    return isApplier && (release ?? kustomization).namespace === facts.namespace;
}
function retyped(entry) {
    return entry.object.retypedFields
        .filter(({ type, path }) => type !== 'null' && mustBeString(entry.object, path))
        .map(({ type, path, variables }) => findingAbout(entry, 'failure', {
        message: `\`${dotted(path)}\` must be a string, and ${some(variables)} makes it a ${type}.`,
        remedy: 'Kustomize drops the quotes around a variable. Add a variable `quote` whose value is `"`, and write `${quote}${NAME}${quote}`.',
    }));
}
function dotted(path) {
    return path
        .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
        .join('')
        .slice(1);
}
/** What `microsoft.flux` 1.23.0 stopped serving. */
const REMOVED_API = /^(helm\.toolkit\.fluxcd\.io\/v2beta[12]|(source|kustomize)\.toolkit\.fluxcd\.io\/v1beta[12]|(notification|image)\.toolkit\.fluxcd\.io\/v1beta1)$/;
function removedApi(entry, { extensionVersion }) {
    const { apiVersion } = entry.object;
    if (!REMOVED_API.test(apiVersion) || entry.kustomization.isRemote)
        return undefined;
    const [major = 0, minor = 0] = extensionVersion?.split('.').map(Number) ?? [];
    const isRemoved = major > 1 || (major === 1 && minor >= 23);
    const has = extensionVersion ? `The cluster has ${extensionVersion}.` : '';
    return findingAbout(entry, isRemoved ? 'failure' : 'warning', {
        message: `\`microsoft.flux\` 1.23.0 removed \`${apiVersion}\`. ${has}`.trim(),
        remedy: "Move the manifest to the kind's current `apiVersion`. `flux migrate -f .` does that.",
        cause: apiVersion,
    });
}
function encrypted(entry) {
    const { object, kustomization } = entry;
    const isEncrypted = object.secret?.isEncrypted && knownKind(object) === 'Secret';
    if (!isEncrypted || kustomization.decrypts || tellsFlux(object, 'decrypt', 'disabled')) {
        return undefined;
    }
    return findingAbout(entry, 'failure', {
        message: 'It is encrypted with SOPS, and its kustomization does not decrypt.',
        remedy: "Azure's API has no setting for decryption. Apply the file through a Kustomization of your own that has `spec.decryption`.",
        cause: `SOPS in ${kustomization.id}`,
    });
}
const SOURCE_REFERENCES = {
    Kustomization: [['sourceRef']],
    HelmRelease: [['chartRef'], ['chart', 'spec', 'sourceRef']],
};
function crossNamespace(entry, { enforcesMultiTenancy }) {
    const { object, namespace, kustomization } = entry;
    const { spec } = object.content;
    const target = SOURCE_REFERENCES[knownKind(object) ?? '']
        ?.map((path) => textAt(spec, ...path, 'namespace'))
        .find((other) => other && other !== namespace && !isUnknown(other));
    if (!target || !namespace || isUnknown(namespace) || enforcesMultiTenancy === false) {
        return undefined;
    }
    // Azure rewrites the reference of a release with this annotation.
    const isManaged = annotationOf(object, 'clusterconfig.azure.com/use-managed-source') === 'true';
    if (isManaged || kustomization.isRemote || valueAt(spec, 'suspend') === true)
        return undefined;
    const when = enforcesMultiTenancy ? 'which' : 'which, by default,';
    return findingAbout(entry, enforcesMultiTenancy ? 'failure' : 'warning', {
        message: `Its source is in namespace \`${target}\`, ${when} the Flux extension's multi-tenancy forbids.`,
        remedy: "Put both in the configuration's namespace, or set `multiTenancy.enforce=false` on the Flux extension.",
        cause: 'multi-tenancy',
    });
}

;// CONCATENATED MODULE: ./src/manifests/findings/check.ts







/** Of each severity. */
const MAX_FINDINGS = 100;
const NOT_COMPARED = {
    differences: [],
    releases: [],
    unknowns: ['It is not known which commit runs now, so nothing was compared.'],
};
/** What the desired commit would do to a cluster, and whether Flux could apply it. */
function checkManifests(facts, renders) {
    const scopes = scopesOf([renders.running, renders.base, renders.desired]);
    const desired = inventoryOf(renders.desired, scopes);
    const running = renders.running && inventoryOf(renders.running, scopes);
    const base = renders.base && inventoryOf(renders.base, scopes);
    const step = (from, to) => compare(from, to, facts.unknownPrune ?? []);
    const comparison = running ? step(running, desired) : NOT_COMPARED;
    const steps = running && base && { toBase: step(running, base), fromBase: step(base, desired) };
    const changes = changeFindings(comparison);
    const disproved = causesIn(facts.isHealthy ? running : undefined, facts);
    const findings = [...changes.findings, ...findingsIn(desired, facts)].map((finding) => weighed(finding, desired, disproved));
    const byKustomization = grouped(findings, ({ kustomization }) => kustomization);
    const kustomizations = renders.desired.kustomizations.map(({ id, path }) => ({
        id,
        path,
        outcome: outcomeOf(byKustomization.get(id) ?? []),
    }));
    return {
        outcome: outcomeOf(findings),
        kustomizations,
        failures: problemsOf(findings, 'failure'),
        notChecked: problemsOf(findings, 'not-checked'),
        warnings: problemsOf(findings, 'warning'),
        dataLosses: changes.dataLosses,
        diff: describeDiff(comparison, desired, steps),
    };
}
function findingsIn(inventory, facts) {
    return [...buildFindings(inventory), ...refusalsIn(inventory, facts)];
}
function causeOf({ cause, kustomization, problem }) {
    return cause ?? JSON.stringify([kustomization, problem.object, problem.message]);
}
function causesIn(inventory, facts) {
    if (!inventory)
        return new Set();
    // What is suspended is not applied, so its health proves nothing.
    const failures = findingsIn(inventory, facts).filter(({ severity, kustomization }) => severity === 'failure' && !inventory.kustomizations.get(kustomization)?.isSuspended);
    return new Set(failures.map(causeOf));
}
/** A failure stands only if Flux will meet it, and a healthy cluster has not disproved it. */
function weighed(finding, desired, disproved) {
    if (finding.severity !== 'failure')
        return finding;
    const kustomization = desired.kustomizations.get(finding.kustomization);
    const excuse = kustomization?.isSuspended
        ? 'Flux will meet this only once the kustomization is resumed.'
        : disproved.has(causeOf(finding)) &&
            'The running commit has this too and the cluster is healthy, so the check may be wrong.';
    if (!excuse)
        return finding;
    return {
        ...finding,
        severity: kustomization?.outcome === 'built' ? 'warning' : 'not-checked',
        problem: { ...finding.problem, message: `${finding.problem.message}\n${excuse}` },
    };
}
const OUTCOMES = { failure: 'failed', 'not-checked': 'not-checked', warning: 'passed' };
function outcomeOf(findings) {
    return (0,manifests/* worstManifestsOutcome */.s2)(findings.map(({ severity }) => OUTCOMES[severity])) ?? 'passed';
}
function problemsOf(findings, severity) {
    const problems = findings.filter((one) => one.severity === severity).map(({ problem }) => problem);
    const more = problems.length - MAX_FINDINGS;
    if (more <= 0)
        return problems;
    return [...problems.slice(0, MAX_FINDINGS), { message: `There are ${more} more like these.` }];
}

// EXTERNAL MODULE: ./src/services/cache.ts
var cache = __webpack_require__(1630);
// EXTERNAL MODULE: ./node_modules/ignore/index.js
var ignore = __webpack_require__(298);
var ignore_default = /*#__PURE__*/__webpack_require__.n(ignore);
// EXTERNAL MODULE: ./src/services/git/programs.ts
var programs = __webpack_require__(6626);
;// CONCATENATED MODULE: ./src/manifests/render/outcome.ts

/** Flux is sure to fail. Any other Failure of a render only means that we could not tell. */
class FluxFailure extends core_problem/* Failure */.HR {
}
function pastLimit(message) {
    return new core_problem/* Failure */.HR({ message, remedy: 'Split the kustomization, or check it with Flux itself.' });
}
/** A fault of this machine, such as a full disk, must not pass for a fault of the manifests. */
function judge(error) {
    if (error instanceof core_problem/* Cancelled */.cJ || !(error instanceof Error))
        throw error;
    const problem = error instanceof core_problem/* Failure */.HR ? error.problem : { message: error.message };
    return { isSure: error instanceof FluxFailure, problem };
}

;// CONCATENATED MODULE: ./src/manifests/render/artifact.ts




const MAX_FILE_BYTES = 32 * programs/* MEGABYTE */.pg;
const IGNORE_FILE = '.sourceignore';
const GIT_FILES = ['.git/', '.gitignore', '.gitmodules', '.gitattributes'];
const DEFAULT_IGNORES = [
    ...['jpg', 'jpeg', 'gif', 'png', 'wmv', 'flv', 'tar.gz', 'zip'].map((type) => `*.${type}`),
    ...['.github/', '.circleci/', '.travis.yml', '.gitlab-ci.yml', 'appveyor.yml', '.drone.yml'],
    ...['cloudbuild.yaml', 'codeship-services.yml', 'codeship-steps.yml'],
    ...['.goreleaser.yml', '.sops.yaml', '.flux.yaml'],
];
/** Unlike Git, Flux lets `!` bring back a file in an excluded folder, so each rule stands alone. */
function ruleOf(line, prefix = '') {
    const pattern = ignore_default()({ ignorecase: false, allowRelativePaths: true });
    pattern.add(line.replace(/^!/, ''));
    return {
        excludes: !line.startsWith('!'),
        matches: (path) => path.length > prefix.length &&
            path.startsWith(prefix) &&
            pattern.ignores(path.slice(prefix.length)),
    };
}
/** Why Flux does not have a path, to follow the path in a sentence. */
const ABSENCES = {
    missing: 'does not exist',
    ignored: `is left out of the source by ${IGNORE_FILE} or by Flux's default ignore rules`,
    link: 'is or goes through a symbolic link, and Flux leaves links out of the source',
    submodule: 'is in a Git submodule, whose files are not read',
};
/** The files that source-controller hands on: regular files that no ignore rule leaves out. */
class Artifact {
    snapshot;
    rules;
    #children = new Map([['.', new Set()]]);
    constructor(snapshot, rules) {
        this.snapshot = snapshot;
        this.rules = rules;
        for (const file of snapshot.entries.keys()) {
            for (let path = file; path !== '.'; path = external_node_path_.posix.dirname(path)) {
                const siblings = this.#children.get(external_node_path_.posix.dirname(path)) ?? new Set();
                if (siblings.has(path))
                    break;
                this.#children.set(external_node_path_.posix.dirname(path), siblings.add(path));
            }
        }
    }
    static async of(snapshot) {
        const files = [...snapshot.entries]
            .filter(([path, { type }]) => type === 'file' && external_node_path_.posix.basename(path) === IGNORE_FILE)
            .map(([path]) => path)
            .sort((a, b) => a.length - b.length);
        const rules = await Promise.all(files.map(async (path) => (await snapshot.read(path))
            .toString()
            .split(/\r?\n/)
            .filter((line) => line.trim() !== '' && !line.startsWith('#'))
            .map((line) => ruleOf(line, path.slice(0, -IGNORE_FILE.length)))));
        const own = rules.flat();
        // One rule of the repository's own turns the defaults off.
        const builtIn = own.length > 0 ? GIT_FILES : [...GIT_FILES, ...DEFAULT_IGNORES];
        return new Artifact(snapshot, [...builtIn.map((line) => ruleOf(line)), ...own]);
    }
    /** `path` is normalised, and from the root. */
    typeOf(path) {
        if (this.#children.has(path)) {
            const isKept = path === '.' || !this.#isIgnored(`${path}/`) || this.filesBelow(path).length > 0;
            return isKept ? 'folder' : 'ignored';
        }
        if (this.snapshot.entries.get(path)?.type === 'file') {
            return this.#isIgnored(path) ? 'ignored' : 'file';
        }
        for (let above = path; above !== external_node_path_.posix.dirname(above); above = external_node_path_.posix.dirname(above)) {
            const type = this.snapshot.entries.get(above)?.type;
            if (type && type !== 'file')
                return type;
        }
        return 'missing';
    }
    childrenOf(folder) {
        return [...(this.#children.get(folder) ?? [])].sort();
    }
    filesBelow(folder) {
        return this.childrenOf(folder).flatMap((path) => {
            if (this.#children.has(path))
                return this.filesBelow(path);
            return this.typeOf(path) === 'file' ? [path] : [];
        });
    }
    entryOf(path) {
        return this.snapshot.entries.get(path);
    }
    async read(path) {
        if ((this.entryOf(path)?.size ?? 0) > MAX_FILE_BYTES) {
            throw pastLimit(`${path} is larger than ${MAX_FILE_BYTES / programs/* MEGABYTE */.pg} MB.`);
        }
        return this.snapshot.read(path);
    }
    async text(path) {
        return new TextDecoder().decode(await this.read(path));
    }
    #isIgnored(path) {
        return this.rules.findLast((rule) => rule.matches(path))?.excludes ?? false;
    }
}
/** A path of a Flux object, which Flux keeps inside the source whatever it says. */
function pathInSource(path) {
    return external_node_path_.posix.resolve('/', path).slice(1) || '.';
}

;// CONCATENATED MODULE: ./src/manifests/render/envsubst-operators.ts

const MAX_MATCH_STEPS = 10_000_000;
/** What `${NAME<operator>args}` gives in Flux, which is not always what a shell gives. */
function applyOperator(operator, value, args) {
    const [first = '', second] = args;
    const [initial = ''] = value;
    switch (operator) {
        case 'length':
            return String(Buffer.byteLength(value));
        case '^':
            return upper(initial) + value.slice(initial.length);
        case '^^':
            return upper(value);
        case ',':
            return initial.toLowerCase() + value.slice(initial.length);
        case ',,':
            return value.toLowerCase();
        case ':':
            return substring(value, args);
        case '/':
            return value.replace(first, () => second ?? '');
        case '//':
            return (first ? value.split(first) : ['', ...value, '']).join(second ?? '');
        case '/#':
            return second !== undefined && value.startsWith(first)
                ? second + value.slice(first.length)
                : value;
        case '/%':
            return second !== undefined && value.endsWith(first)
                ? value.slice(0, value.length - first.length) + second
                : value;
        case '#':
        case '##':
            return trimStart(value, first, operator === '##');
        case '%':
        case '%%':
            // Flux reverses the pattern too, so `[a-z]` means something else at the end of a value.
            return reversed(trimStart(reversed(value), reversed(first), operator === '%%'));
        default:
            return value;
    }
}
const reversed = (text) => [...text].reverse().join('');
/** Go maps one letter to one letter, so `ß` stays. */
const upper = (text) => text.replace(/./gsu, (it) => (it.toUpperCase().length === it.length ? it.toUpperCase() : it));
/** Counts bytes. Undefined where Flux crashes, on a negative length. */
function substring(value, args) {
    if (!args.every((arg) => /^[-+]?\d+$/.test(arg)))
        return value;
    const bytes = Buffer.from(value);
    const [offset = 0, length = Infinity] = args.map(Number);
    const start = offset < 0 ? Math.max(bytes.length + offset, 0) : offset;
    if (length < 0 && start + length < bytes.length)
        return undefined;
    return bytes.subarray(start, start + length).toString();
}
const MEMBER = String.raw `(?:\\.|[^\\\]-])`;
const RANGE = new RegExp(`(${MEMBER})(?:-(${MEMBER}))?`, 'gsu');
const GLOB_PART = new RegExp(String.raw `\[\^?(?:${MEMBER}(?:-${MEMBER})?)+\]|\\.|[^[\\]`, 'gsuy');
/** Removes the shortest or longest start that the glob matches, but never an empty one. */
function trimStart(value, glob, isLongest) {
    const parts = glob.match(GLOB_PART) ?? [];
    if (parts.join('') !== glob)
        return value;
    if (glob.length * value.length > MAX_MATCH_STEPS)
        throw pastLimit('A pattern is too long.');
    const characters = [...value];
    // For each length, whether the parts so far match a start of that length.
    let matches = [true, ...characters.map(() => false)];
    for (const part of parts) {
        const earliest = matches.indexOf(true);
        matches =
            part === '*'
                ? matches.map((_, length) => earliest >= 0 && length >= earliest)
                : [false, ...characters.map((it, index) => matches[index] === true && accepts(part, it))];
    }
    const length = isLongest ? matches.lastIndexOf(true) : matches.indexOf(true, 1);
    return characters.slice(Math.max(length, 0)).join('');
}
function accepts(part, character) {
    const unescaped = (text) => text.replace(/^\\/, '');
    if (!part.startsWith('['))
        return part === '?' || unescaped(part) === character;
    const isNegated = part.startsWith('[^');
    const ranges = [...part.slice(isNegated ? 2 : 1, -1).matchAll(RANGE)];
    const isMember = ranges.some(([, low = '', high = low]) => unescaped(low) <= character && character <= unescaped(high));
    return isMember !== isNegated;
}

;// CONCATENATED MODULE: ./src/manifests/render/envsubst.ts



const MAX_NESTING = 32;
const MAX_LENGTH = 8 * programs/* MEGABYTE */.pg;
/** The value of a variable that only the cluster knows. */
const UNKNOWN = Symbol('unknown');
/** Has Flux's words for the fault, and none of the text. */
class BadSubstitution extends Error {
}
const NAME = /[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[=\-?+]?|=|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
const DEFAULTS = ['=', ':=', ':-', ':?', ':+'];
/** Substitutes as Flux's envsubst does. An expression that needs an UNKNOWN stays as written. */
function envsubst(text, lookUp) {
    const unset = new Set();
    const unknown = new Set();
    let position = 0;
    function take(pattern) {
        pattern.lastIndex = position;
        const [found] = pattern.exec(text) ?? [];
        position += found?.length ?? 0;
        return found;
    }
    function expect(pattern, fault = 'bad substitution') {
        const found = take(pattern);
        if (found === undefined)
            throw new BadSubstitution(fault);
        return found;
    }
    /** One expression, or text up to `end` or the next expression. */
    function argument(end, depth, hasEscapes = false) {
        if (take(/\$\{/y))
            return expression(depth + 1);
        let literal = '';
        for (;;) {
            const escaped = hasEscapes ? take(/\$\$|\\[/\\]/y) : undefined;
            const next = text[position];
            if (escaped)
                literal += escaped[1];
            else if (next === undefined || end.includes(next) || text.startsWith('${', position))
                break;
            else
                literal += text[position++];
        }
        if (literal === '')
            throw new BadSubstitution('unable to parse substitution within function');
        return () => literal;
    }
    function argumentsOf(operator, depth) {
        const found = [];
        if (DEFAULTS.includes(operator)) {
            while (text[position] !== '}')
                found.push(argument('}', depth));
        }
        else if (operator === ':') {
            found.push(argument(':}', depth));
            if (take(/:+/y))
                found.push(argument('}', depth));
        }
        else if (operator.startsWith('/')) {
            found.push(argument('/', depth, true));
            expect(/\/+/y);
            if (text[position] !== '}')
                found.push(argument('}', depth, true));
        }
        else if (/^[#%]/.test(operator))
            found.push(argument('}', depth));
        return found;
    }
    /** Starts after `${`. A default is evaluated only if it is used. */
    function expression(depth) {
        if (depth > MAX_NESTING)
            throw pastLimit(`Variables are nested more than ${MAX_NESTING} deep.`);
        const isLength = take(/#/y) !== undefined;
        const name = expect(NAME, isLength ? undefined : 'unable to parse variable name');
        const operator = isLength ? 'length' : (take(OPERATOR) ?? '');
        const parts = argumentsOf(operator, depth);
        expect(/\}/y, operator ? undefined : 'missing closing brace');
        return () => {
            const value = lookUp(name);
            const hasDefault = DEFAULTS.includes(operator);
            if (value === UNKNOWN)
                unknown.add(name);
            if (value === undefined && !hasDefault)
                unset.add(name);
            if (value === UNKNOWN || (value && hasDefault))
                return value;
            const args = parts.map((part) => part());
            if (!args.every((arg) => arg !== UNKNOWN))
                return UNKNOWN;
            const result = hasDefault ? args.join('') : applyOperator(operator, value ?? '', args);
            if (result === undefined)
                throw new BadSubstitution('substring out of range');
            return withinLimit(result);
        };
    }
    let output = '';
    while (position < text.length) {
        const start = position;
        if (take(/\$\$/y))
            output += '$';
        else if (take(/\$\{/y)) {
            const value = expression(0)();
            output = withinLimit(output + (value === UNKNOWN ? text.slice(start, position) : value));
        }
        else
            output += take(/[^][^$]*/y);
    }
    return { text: output, unset: [...unset], unknown: [...unknown] };
}
function withinLimit(text) {
    if (text.length <= MAX_LENGTH)
        return text;
    throw pastLimit(`An object is larger than ${MAX_LENGTH / programs/* MEGABYTE */.pg} MB after substitution.`);
}

;// CONCATENATED MODULE: ./src/manifests/render/go-yaml.ts

const NULL = /^(|~|null|Null|NULL)$/;
const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^([-+]?)(0x[0-9a-f]+|0o?[0-7]+|0b[01]+)$/i;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
/** An unquoted value as Go's YAML library types it, which is neither YAML 1.1 nor 1.2. */
function typed(text) {
    if (NULL.test(text))
        return null;
    if (TRUE.test(text))
        return true;
    if (FALSE.test(text))
        return false;
    if (!/^[-+.\d]/.test(text))
        return text;
    const digits = text.replaceAll('_', '');
    const [, sign, integer] = INTEGER.exec(digits) ?? [];
    if (integer)
        return Number(integer.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1 : 1) || 0;
    return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}
function tagsOf(resolve) {
    return ['null', 'bool', 'int', 'float'].map((name) => ({
        tag: `tag:yaml.org,2002:${name}`,
        default: true,
        test: /^(?!<<$)/,
        resolve,
    }));
}
const TAGS = {
    /** Flux, Helm, and kustomize for a kustomization file. */
    flux: tagsOf(typed),
    /** kustomize for everything else: `yes` and `on` are text there. */
    kustomize: tagsOf((text) => (/^(y|yes|on|n|no|off)$/i.test(text) ? text : typed(text))),
};
/** Holds no text of the document, which may be a Secret. */
class InvalidYaml extends Error {
    line;
    constructor(line) {
        super('The text is not valid YAML.');
        this.line = line;
    }
}
function parseYaml(text, reader = 'flux') {
    const lineCounter = new dist/* LineCounter */.HN();
    const documents = (0,dist/* parseAllDocuments */.hR)(text, {
        schema: 'failsafe',
        customTags: TAGS[reader],
        merge: true,
        uniqueKeys: false,
        prettyErrors: false,
        logLevel: 'silent',
        lineCounter,
    });
    return documents.map((document) => {
        const [error] = document.errors;
        if (error)
            throw new InvalidYaml(lineCounter.linePos(error.pos[0]).line);
        const lineOf = (path) => {
            const node = document.getIn(path, true);
            if (node?.range)
                return lineCounter.linePos(node.range[0]).line;
            return path.length > 0 ? lineOf(path.slice(0, -1)) : undefined;
        };
        return { value: go_yaml_valueOf(document, text), lineOf };
    });
}
function go_yaml_valueOf(document, text) {
    try {
        const value = document.toJS();
        // An alias can make a value contain itself, which JSON refuses.
        return text.includes('&') ? JSON.parse(JSON.stringify(value)) : value;
    }
    catch {
        throw new InvalidYaml();
    }
}
/** JSON is YAML, once the characters that YAML forbids or takes for line breaks are escaped. */
function toYaml(value) {
    return JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
function go_yaml_isObject(value) {
    return typeof value === 'object' && value !== null && !Array.isArray(value);
}
/** These three read a field of outside text, and give nothing where it has another type. */
function objectOf(value) {
    return go_yaml_isObject(value) ? value : {};
}
function listOf(value) {
    return Array.isArray(value) ? value : [];
}
function go_yaml_textOf(value) {
    return typeof value === 'string' && value !== '' ? value : undefined;
}
/** The documents of a program's output, where `---` stands alone on its line. */
function splitDocuments(output) {
    return output.split(/(?<=^|\n)---\r?\n/).filter((text) => text.trim() !== '');
}

;// CONCATENATED MODULE: ./src/manifests/objects.ts
/** Stands for each value of a Secret. */
const HIDDEN = '***';

;// CONCATENATED MODULE: ./src/manifests/render/secrets.ts



const WITHHELD = 'the message is left out, because it could quote a Secret.';
/** Go's YAML syntax errors, up to the first word that could come from the text. */
const YAML_SYNTAX = /yaml: (?:line \d+: (?:(?! in File)[a-z <>%-])+(?:'.'(?: or '.')?)?|unknown anchor)/;
const DATA_FIELDS = ['data', 'stringData'];
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
/** Never leaves the process, so a digest cannot be tried against guessed values. */
const DIGEST_KEY = (0,external_node_crypto_.randomBytes)(32);
/** Whether a program's error could quote a Secret from this file, even if it does not parse. */
function mayHoldSecret(text) {
    return /\bSecret(List)?\b|stringData/.test(text) || /secretGenerator/i.test(text);
}
function isSecret({ kind, apiVersion }) {
    return kind === 'Secret' && !go_yaml_textOf(apiVersion)?.includes('.');
}
/** The object as it may be shown. */
function hideSecrets(object) {
    const isEncrypted = objectOf(object.sops).mac !== undefined;
    if (!isSecret(object) && !isEncrypted) {
        const isFlux = go_yaml_textOf(object.apiVersion)?.includes('.toolkit.fluxcd.io/');
        return { content: isFlux ? objectOf(mapDeep(object, withoutSecretPatch)) : object };
    }
    const { sops, ...shown } = object;
    const content = {};
    const hidden = [];
    for (const [field, value = null] of Object.entries(shown)) {
        // A misspelt `stringdata` holds the values all the same.
        const isPublic = isSecret(object)
            ? ['apiVersion', 'kind', 'metadata', 'type', 'immutable'].includes(field)
            : !DATA_FIELDS.includes(field);
        if (!isPublic)
            hidden.push(field, value);
        content[field] = isPublic ? value : hideValues(value);
    }
    content.metadata = mapDeep(objectOf(shown.metadata), (value) => go_yaml_isObject(value) && value[LAST_APPLIED] ? { ...value, [LAST_APPLIED]: HIDDEN } : value);
    return { content, secret: { digest: keyedDigest(hidden), isEncrypted } };
}
function keyedDigest(value) {
    return (0,external_node_crypto_.createHmac)('sha256', DIGEST_KEY).update(JSON.stringify(value)).digest('hex');
}
function hideValues(value) {
    if (value === null)
        return value;
    return go_yaml_isObject(value)
        ? Object.fromEntries(Object.keys(value).map((key) => [key, HIDDEN]))
        : HIDDEN;
}
/** A Kustomization or HelmRelease can carry a Secret's values in a patch. */
function withoutSecretPatch(value) {
    if (!go_yaml_isObject(value) || typeof value.patch !== 'string')
        return value;
    const kind = go_yaml_textOf(objectOf(value.target).kind);
    const isForSecret = kind
        ? /\bSecret\b/.test(kind)
        : /kind"?: *["']?Secret\b|stringData/.test(value.patch);
    return isForSecret ? { ...value, patch: HIDDEN } : value;
}
/** Hides each of a release's values that its chart puts into a Secret, and nowhere else. */
function hideChartSecrets(values, output) {
    const secret = output.filter(isSecret).flatMap(({ data, stringData }) => [
        ...Object.values(objectOf(stringData)).map(String),
        ...Object.values(objectOf(data))
            .map(String)
            .flatMap((value) => [value, Buffer.from(value, 'base64').toString()]),
    ]);
    if (secret.length === 0)
        return values;
    const open = JSON.stringify(output.map((object) => hideSecrets(object).content));
    return mapDeep(values, (value) => {
        const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
        if (text === '' || !secret.some((it) => it.includes(text)))
            return value;
        return !secret.includes(text) && open.includes(JSON.stringify(text).slice(1, -1))
            ? value
            : HIDDEN;
    });
}
/** For a chart that did not render: hides the values that a template with a Secret may use. */
function hideLikelySecrets(values, templates) {
    const withSecrets = templates.filter(mayHoldSecret);
    if (withSecrets.length === 0)
        return values;
    const used = new Set(withSecrets.flatMap((text) => text.match(/(?<=\.)\w+(?![.\w])/g) ?? []));
    return mapDeep(values, (value) => {
        if (!go_yaml_isObject(value))
            return value;
        const entries = Object.entries(value).map(([key, item = null]) => {
            const isLikely = used.has(key) || /password|secret|token|key$/i.test(key);
            return [key, isLikely && typeof item !== 'boolean' ? hideValues(item) : item];
        });
        return Object.fromEntries(entries);
    });
}
function mapDeep(value, change) {
    if (Array.isArray(value))
        return value.map((item) => mapDeep(item, change));
    if (!go_yaml_isObject(value))
        return change(value);
    const entries = Object.entries(value).map(([key, item = null]) => [key, mapDeep(item, change)]);
    return change(Object.fromEntries(entries));
}

;// CONCATENATED MODULE: ./src/manifests/render/post-build.ts





const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';
const VARIABLE_NAME = /^[_a-z]\w*$/i;
function toApplied(whole, rest) {
    const { name, namespace } = objectOf(whole.metadata);
    const object = {
        apiVersion: String(whole.apiVersion ?? ''),
        kind: String(whole.kind ?? ''),
        name: String(name ?? ''),
        namespace: String(namespace ?? '') || undefined,
        unsetVariables: [],
        unknownVariables: [],
        retypedFields: [],
        ...rest,
        ...hideSecrets(whole),
    };
    return { object, whole };
}
/** What Flux does to each object after kustomize: substitution, then `commonMetadata`. */
function postBuild(manifest, variables, common) {
    const { content, ...found } = substitute(manifest, variables);
    const metadata = { ...objectOf(content.metadata) };
    for (const field of ['labels', 'annotations'].filter((it) => go_yaml_isObject(common[it]))) {
        metadata[field] = { ...objectOf(metadata[field]), ...objectOf(common[field]) };
    }
    return toApplied({ ...content, metadata }, { ...found, origin: manifest.origin });
}
function substitute({ text, content, origin }, { values, hasOthers, isStrict }) {
    const { name, labels, annotations } = objectOf(content.metadata);
    const isDisabled = [labels, annotations].some((it) => objectOf(it)[SUBSTITUTE] === 'disabled');
    if (isDisabled || (values.size === 0 && !hasOthers))
        return { content };
    const fault = (message, remedy) => {
        const object = `${String(content.kind)} ${go_yaml_textOf(name)}`;
        const problem = { object, reason: 'BuildFailed', message, remedy, file: origin };
        // If what we cannot see holds no variable, Flux substitutes nothing.
        return values.size > 0 ? new FluxFailure(problem) : new core_problem/* Failure */.HR(problem);
    };
    const badName = [...values.keys()].find((it) => !VARIABLE_NAME.test(it));
    if (badName !== undefined) {
        throw fault(`'${badName}' is not a valid name for a variable.`, 'Use letters, digits and _.');
    }
    if (!text.includes('$'))
        return { content };
    try {
        const result = envsubst(text, (it) => values.get(it) ?? (hasOthers ? UNKNOWN : undefined));
        if (isStrict && result.unset.length > 0) {
            throw fault(`Substitution is strict, and no value is set for ${result.unset.join(', ')}.`);
        }
        const after = result.text === text ? content : objectOf(parseYaml(result.text)[0]?.value);
        return {
            content: after,
            unsetVariables: result.unset,
            unknownVariables: result.unknown,
            retypedFields: post_build_retyped(content, after, []),
        };
    }
    catch (error) {
        if (error instanceof BadSubstitution) {
            const remedy = `Write $\${…} for text that is no variable, or annotate the object with ${SUBSTITUTE}: disabled.`;
            throw fault(`variable substitution failed: ${error.message}`, remedy);
        }
        if (!(error instanceof InvalidYaml))
            throw error;
        throw fault('The object is not valid YAML once its variables are substituted.', "Flux puts values in without quotes. Look for one that holds ': ', or starts with *, @ or a bracket.");
    }
}
/** The variables that a text uses, in any form. */
function variablesIn(text) {
    return [...new Set(text.match(/(?<=\$\{#?)\w+/g))];
}
function post_build_retyped(before, after, path) {
    if (typeof before === 'string') {
        const type = after === null ? 'null' : typeof after;
        const isRetyped = type === 'null' || type === 'number' || type === 'boolean';
        return isRetyped ? [{ path, variables: variablesIn(before), type }] : [];
    }
    if (Array.isArray(before) && Array.isArray(after)) {
        return before.flatMap((item, index) => post_build_retyped(item, after[index], [...path, index]));
    }
    if (!go_yaml_isObject(before) || !go_yaml_isObject(after))
        return [];
    return Object.keys(before).flatMap((key) => post_build_retyped(before[key], after[key], [...path, key]));
}

;// CONCATENATED MODULE: ./src/manifests/render/config-maps.ts




/** The ConfigMaps that a commit gives the cluster, as far as their data is certain. */
class ConfigMaps {
    #data = new Map();
    /** Takes any object, and ignores all but ConfigMaps. */
    add(object, unknownVariables = []) {
        if (object.kind !== 'ConfigMap' || object.apiVersion !== 'v1')
            return;
        const { name, namespace, annotations } = objectOf(object.metadata);
        const id = `${String(namespace)}/${String(name)}`;
        const data = valuesOf(object.data, unknownVariables);
        // Under another policy than the default, the cluster's copy may differ from the source's.
        const policy = objectOf(annotations)['kustomize.toolkit.fluxcd.io/ssa'] ?? 'Override';
        const isDisputed = this.#data.has(id) && !(0,external_node_util_.isDeepStrictEqual)(this.#data.get(id), data);
        const isCertain = policy === 'Override' && !isDisputed && !object.sops;
        this.#data.set(id, isCertain ? data : undefined);
    }
    /** For an entry of `substituteFrom` or `valuesFrom`. A Secret's data is never used. */
    dataOf({ kind, name }, namespace) {
        return kind === 'ConfigMap' ? this.#data.get(`${namespace}/${String(name)}`) : undefined;
    }
    /** A later source overrides an earlier one, and inline variables override all. */
    variablesFor(namespace, substituteFrom, inline) {
        const values = new Map();
        let hasOthers = false;
        const sources = listOf(substituteFrom).map((it) => this.dataOf(objectOf(it), namespace));
        for (const source of [...sources, inline]) {
            hasOthers ||= !source;
            if (!source)
                for (const name of values.keys())
                    values.set(name, UNKNOWN);
            for (const [name, value] of source ?? []) {
                values.set(name, value === UNKNOWN ? value : value.replaceAll('\n', ''));
            }
        }
        return { values, hasOthers };
    }
}
function dependsOn(value, variables) {
    if (variables.length === 0)
        return false;
    return variablesIn(JSON.stringify(value ?? null)).some((name) => variables.includes(name));
}
function valuesOf(map, unknown) {
    return new Map(Object.entries(objectOf(map)).map(([name, value]) => [
        name,
        dependsOn(value, unknown) ? UNKNOWN : String(value ?? ''),
    ]));
}

;// CONCATENATED MODULE: ./src/manifests/render/top-file.ts


const KUSTOMIZATION_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
/** The fields of a Flux Kustomization's spec that Flux writes into the top kustomization file. */
const OVERLAY_FIELDS = [
    ...['targetNamespace', 'namePrefix', 'nameSuffix', 'patches', 'images', 'buildMetadata'],
    ...['components', 'ignoreMissingComponents'],
];
function kustomizationFilesIn(artifact, folder) {
    return KUSTOMIZATION_FILES.map((name) => external_node_path_.posix.join(folder, name)).filter((path) => artifact.typeOf(path) === 'file');
}
/** What Flux takes from a folder with no kustomization file. A subfolder with one is a unit. */
function manifestsBelow(artifact, folder) {
    return artifact.childrenOf(folder).flatMap((path) => {
        const type = artifact.typeOf(path);
        if (type !== 'folder')
            return type === 'file' && /\.ya?ml$/.test(path) ? [path] : [];
        return kustomizationFilesIn(artifact, path).length > 0 ? [path] : manifestsBelow(artifact, path);
    });
}
/** The top kustomization file as kustomize-controller rewrites it, but for the components. */
function withOverlay(file, overlay) {
    const patches = listOf(overlay.patches)
        .map(objectOf)
        .map(({ patch, target }) => ({ patch, target }));
    return {
        ...file,
        namespace: go_yaml_textOf(overlay.targetNamespace) ?? file.namespace,
        namePrefix: go_yaml_textOf(overlay.namePrefix) ?? file.namePrefix,
        nameSuffix: go_yaml_textOf(overlay.nameSuffix) ?? file.nameSuffix,
        patches: appended(file.patches, patches),
        images: listOf(overlay.images).map(objectOf).reduce(withImage, file.images),
        buildMetadata: listOf(overlay.buildMetadata).length > 0 ? overlay.buildMetadata : file.buildMetadata,
    };
}
/** A field that is no list stays as it is, for kustomize to refuse. */
function appended(list, more) {
    if (more.length === 0)
        return list;
    return Array.isArray(list ?? []) ? [...listOf(list), ...more] : list;
}
/** Up to Flux 2.8, an image of the Kustomization replaces the file's entry whole. */
function withImage(images, given) {
    const { name, newName, newTag, digest } = given;
    const image = { name, newName, newTag, digest };
    const index = listOf(images).findIndex((other) => objectOf(other).name === name);
    return index < 0 ? appended(images, [image]) : listOf(images).with(index, image);
}

;// CONCATENATED MODULE: ./src/manifests/render/declared.ts






function ownKustomizations({ namespace, kustomizations }) {
    return kustomizations.map(({ name, path, prune, force, substitute = {}, substituteFrom }) => ({
        kustomization: {
            id: `${namespace}/${name}`,
            name,
            namespace,
            path: pathInSource(path),
            prune,
            force,
        },
        spec: { postBuild: { substituteFrom } },
        inlineVariables: new Map(Object.entries(substitute).map(([key, it]) => [key, it instanceof secret/* Secret */.z ? UNKNOWN : it])),
    }));
}
/** `namespace` is that of the object that holds the `sourceRef`. */
function isOwnSource(sourceRef, namespace, own) {
    return (sourceRef.kind === 'GitRepository' &&
        sourceRef.name === own.name &&
        (go_yaml_textOf(sourceRef.namespace) ?? namespace) === own.namespace);
}
function nestedKustomization({ object, whole }, parent, configuration) {
    const { apiVersion, kind, name, namespace = '', origin, unknownVariables } = object;
    const isFlux = kind === 'Kustomization' && apiVersion.startsWith('kustomize.toolkit.fluxcd.io/');
    if (!isFlux)
        return undefined;
    const spec = objectOf(whole.spec);
    const sourceRef = objectOf(spec.sourceRef);
    const isOurs = namespace !== '' && !parent.isRemote && isOwnSource(sourceRef, namespace, configuration);
    const unknownField = ['path', 'sourceRef', 'commonMetadata', ...OVERLAY_FIELDS].find((field) => dependsOn(spec[field], unknownVariables));
    let obstacle;
    if (namespace === '') {
        obstacle = {
            message: 'It has no namespace, so the cluster would not create it.',
            remedy: 'Give it a namespace.',
            file: origin,
        };
    }
    else if (unknownField) {
        obstacle = {
            message: `Its ${unknownField} depends on a variable whose value is in the cluster.`,
            remedy: 'Set the variable inline, or declare its ConfigMap in the source.',
            file: origin,
        };
    }
    else if (!isOurs) {
        obstacle = {
            message: `It reads another source: ${String(sourceRef.kind)} ${String(sourceRef.name)}.`,
            remedy: 'Check its manifests where that source is made.',
            file: origin,
        };
    }
    return {
        kustomization: {
            id: `${namespace}/${name}`,
            name,
            namespace,
            path: isOurs ? pathInSource(go_yaml_textOf(spec.path) ?? '.') : '',
            prune: spec.prune === true,
            force: spec.force === true,
            parent: parent.id,
            origin,
            serviceAccountName: go_yaml_textOf(spec.serviceAccountName),
            decrypts: Boolean(spec.decryption),
            isRemote: Boolean(spec.kubeConfig),
            isSuspended: spec.suspend === true,
        },
        spec,
        inlineVariables: valuesOf(objectOf(spec.postBuild).substitute, unknownVariables),
        obstacle,
    };
}

// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: ./node_modules/p-limit/index.js + 1 modules
var p_limit = __webpack_require__(370);
// EXTERNAL MODULE: ./src/core/clock.ts
var clock = __webpack_require__(2257);
;// CONCATENATED MODULE: ./src/manifests/render/private-copy.ts








const MAX_PROGRAM_MS = 2 * clock/* MINUTE */.pY;
const MAX_OUTPUT_BYTES = 64 * programs/* MEGABYTE */.pg;
const MAX_INPUT_BYTES = 64 * programs/* MEGABYTE */.pg;
const MAX_INPUT_FILES = 20_000;
const MAX_PROGRAMS_AT_ONCE = 4;
/** Collecting garbage less often halves the time of a build. The limit makes it collect again. */
const GO_MEMORY = { GOGC: '400', GOMEMLIMIT: '300MiB' };
async function readFiles(artifact, paths) {
    const size = paths.reduce((sum, path) => sum + (artifact.entryOf(path)?.size ?? 0), 0);
    if (paths.length > MAX_INPUT_FILES || size > MAX_INPUT_BYTES) {
        const limit = `${MAX_INPUT_FILES} files or ${MAX_INPUT_BYTES / programs/* MEGABYTE */.pg} MB`;
        throw pastLimit(`The build reads more than ${limit}.`);
    }
    const read = paths.map(async (path) => [path, await artifact.read(path)]);
    return new Map(await Promise.all(read));
}
/** Runs programs, each in a folder that holds only the given files and is removed afterwards. */
class PrivateCopies {
    machine;
    #inTurn = (0,p_limit/* default */.A)(Math.min((0,external_node_os_.availableParallelism)(), MAX_PROGRAMS_AT_ONCE));
    constructor(machine) {
        this.machine = machine;
    }
    run(program, args, files) {
        return this.#inTurn(async () => {
            const home = await (0,promises_.realpath)(await (0,promises_.mkdtemp)((0,external_node_path_.join)(this.machine.tempFolder, 'manifests-')));
            const root = (0,external_node_path_.join)(home, 'source');
            try {
                for (const [path, content] of files) {
                    (0,external_node_fs_.mkdirSync)((0,external_node_path_.dirname)((0,external_node_path_.join)(root, path)), { recursive: true });
                    // Where the file system ignores letter case, no file may replace one that was checked.
                    (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(root, path), content, { flag: 'wx' });
                }
                const { code, stdout, stderr } = await (0,programs/* runProgram */.mB)(this.machine.clock, {
                    program,
                    args,
                    cwd: root,
                    // With no PATH, kustomize cannot start git, helm or a plugin.
                    env: { HOME: home, USERPROFILE: home, TMPDIR: home, TEMP: home, PATH: '', ...GO_MEMORY },
                    maxMs: MAX_PROGRAM_MS,
                    maxBytes: MAX_OUTPUT_BYTES,
                });
                const relative = stderr.replaceAll((0,external_node_path_.join)(root, '/'), '').replaceAll(root, '.');
                return { code, stdout: stdout.toString(), stderr: relative };
            }
            finally {
                await (0,promises_.rm)(home, { recursive: true, force: true });
            }
        });
    }
}

;// CONCATENATED MODULE: ./src/manifests/render/charts.ts










/** With this annotation, Azure's agent points a release at the configuration's own source. */
const MANAGED_SOURCE = 'clusterconfig.azure.com/use-managed-source';
const MAX_RELEASE_NAME = 53;
function isHelmRelease({ object }) {
    return object.kind === 'HelmRelease' && object.apiVersion.startsWith('helm.toolkit.fluxcd.io/');
}
async function renderChart(applied, context) {
    const { object: release, whole } = applied;
    const spec = objectOf(whole.spec);
    const chart = objectOf(objectOf(spec.chart).spec);
    const asked = {
        release,
        name: go_yaml_textOf(chart.chart) ?? go_yaml_textOf(objectOf(spec.chartRef).name) ?? '',
        version: go_yaml_textOf(chart.version),
        reconcileStrategy: chart.reconcileStrategy === 'Revision' ? 'Revision' : 'ChartVersion',
        valuesDigest: keyedDigest(spec.values ?? null),
    };
    const faultOf = (error) => {
        const { isSure, problem } = judge(error);
        const file = problem.file ?? release.origin;
        return { outcome: isSure ? 'failed' : 'not-rendered', problem: { ...problem, file } };
    };
    const isManaged = objectOf(objectOf(whole.metadata).annotations)[MANAGED_SOURCE] === 'true';
    const isOurs = isOwnSource(objectOf(chart.sourceRef), release.namespace ?? '', context.configuration);
    if (!(isManaged || isOurs) || !chart.chart) {
        const message = 'The chart is not in this source, so it was not rendered.';
        return { ...asked, ...faultOf(new core_problem/* Failure */.HR({ message })) };
    }
    let files;
    try {
        requireKnown(applied, ['chart']);
        files = await readChart(context.artifact, pathInSource(asked.name), chart);
    }
    catch (error) {
        // Without its templates, any value may be one that the chart puts into a Secret.
        return { ...asked, release: withValues(release, hideValues), ...faultOf(error) };
    }
    const found = {
        ...asked,
        name: go_yaml_textOf(files.metadata.name) ?? asked.name,
        version: String(files.metadata.version ?? '') || undefined,
        files: { path: files.path, digest: files.digest },
    };
    try {
        const given = releaseOf(applied, context.configMaps);
        const output = await context.helm.template(files, given);
        return {
            ...found,
            release: withValues(release, (it) => hideChartSecrets(it, output.map(({ whole }) => whole))),
            outcome: 'rendered',
            namespace: given.namespace,
            objects: output.map(({ object }) => object),
        };
    }
    catch (error) {
        const templates = [...files.files.values()].map(String);
        const shown = withValues(release, (values) => hideLikelySecrets(values, templates));
        return { ...found, release: shown, ...faultOf(error) };
    }
}
function withValues(release, change) {
    const spec = objectOf(release.content.spec);
    if (!spec.values)
        return release;
    return {
        ...release,
        content: { ...release.content, spec: { ...spec, values: change(spec.values) } },
    };
}
function requireKnown({ object, whole }, fields) {
    const field = fields.find((it) => dependsOn(objectOf(whole.spec)[it], object.unknownVariables));
    if (!field)
        return;
    throw new core_problem/* Failure */.HR({
        message: `Its ${field} field uses a variable whose value is in the cluster.`,
    });
}
function releaseOf(applied, configMaps) {
    const { name, namespace = '' } = applied.object;
    const spec = objectOf(applied.whole.spec);
    requireKnown(applied, ['values', 'releaseName', 'targetNamespace']);
    if (listOf(spec.postRenderers).length > 0) {
        throw new core_problem/* Failure */.HR({ message: 'The release has postRenderers, which are not run here.' });
    }
    const target = go_yaml_textOf(spec.targetNamespace);
    const releaseName = go_yaml_textOf(spec.releaseName) ?? (target ? `${target}-${name}` : name);
    if (releaseName.includes('${')) {
        throw new core_problem/* Failure */.HR({ message: 'Its name uses a variable whose value is in the cluster.' });
    }
    return {
        name: shortened(releaseName),
        namespace: target ?? namespace,
        values: charts_valuesOf(spec, namespace, configMaps),
    };
}
/** helm-controller's way to fit a name that it made into Helm's limit. */
function shortened(name) {
    if (name.length <= MAX_RELEASE_NAME)
        return name;
    return `${name.slice(0, 40)}-${(0,external_node_crypto_.createHash)('sha256').update(name).digest('hex').slice(0, 12)}`;
}
async function readChart(artifact, path, chart) {
    const require = (file) => {
        const type = artifact.typeOf(file);
        if (type === 'file')
            return file;
        const message = `${file} ${type === 'folder' ? 'is a folder' : ABSENCES[type]}.`;
        throw type === 'submodule' ? new core_problem/* Failure */.HR({ message }) : new FluxFailure({ message });
    };
    const read = async (file) => objectOf(parseYaml(await artifact.text(require(file)))[0]?.value);
    if (artifact.typeOf(path) === 'file') {
        throw new core_problem/* Failure */.HR({ message: `The chart ${path} is an archive, which is not opened here.` });
    }
    require(external_node_path_.posix.join(path, 'Chart.yaml'));
    const sources = await readFiles(artifact, artifact.filesBelow(path));
    const files = new Map();
    for (const [file, content] of sources)
        files.set(external_node_path_.posix.relative(`/${path}`, `/${file}`), content);
    // Flux puts these files in the place of the chart's own values.yaml.
    const valuesFiles = listOf(chart.valuesFiles).map((file) => pathInSource(String(file)));
    if (valuesFiles.length > 0) {
        const present = valuesFiles.filter((file) => !chart.ignoreMissingValuesFiles || artifact.typeOf(file) === 'file');
        const defaults = (await Promise.all(present.map(read))).reduce(merged, {});
        files.set('values.yaml', Buffer.from(JSON.stringify(defaults)));
    }
    const hash = (0,external_node_crypto_.createHash)('sha256');
    for (const [file, content] of files)
        hash.update(`${file}\0${content.length}\0`).update(content);
    const metadata = await read(external_node_path_.posix.join(path, 'Chart.yaml'));
    return { path, files, metadata, digest: hash.digest('hex') };
}
function charts_valuesOf(spec, namespace, configMaps) {
    const layers = listOf(spec.valuesFrom)
        .map(objectOf)
        .map((from) => {
        const text = configMaps.dataOf(from, namespace)?.get(go_yaml_textOf(from.valuesKey) ?? 'values.yaml');
        if (typeof text === 'string' && !from.targetPath)
            return objectOf(parseYaml(text)[0]?.value);
        const source = `${String(from.kind)} ${String(from.name)}`;
        throw new core_problem/* Failure */.HR({ message: `The values that it takes from ${source} are not known here.` });
    });
    return [...layers, objectOf(spec.values)].reduce(merged, {});
}
function merged(under, over) {
    const entries = Object.entries(over).map(([key, value]) => [
        key,
        go_yaml_isObject(value) && go_yaml_isObject(under[key]) ? merged(under[key], value) : value,
    ]);
    return { ...under, ...Object.fromEntries(entries) };
}

;// CONCATENATED MODULE: ./src/manifests/render/helm.ts








/** The parts of Helm's errors that quote no value, and so are safe beside a Secret. */
const VALUE_FREE = [
    YAML_SYNTAX,
    /nil pointer evaluating [\w {}.]+/,
    /function "\w+" not defined/,
    /no template "[\w.-]+"/,
    /wrong type for value; expected [\w {}[\]]+; got [\w {}[\]]+/,
    /unexpected EOF|unclosed action/,
];
class Helm {
    copies;
    #outputs = new cache/* Memo */.lD();
    constructor(copies) {
        this.copies = copies;
    }
    template(chart, release) {
        const key = JSON.stringify([chart.path, chart.digest, release]);
        return this.#outputs.get(key, () => this.#template(chart, release));
    }
    async #template(chart, { name, namespace, values }) {
        const program = await (0,programs/* findProgram */.Kp)('helm', this.copies.machine.path);
        if (!program) {
            throw new core_problem/* Failure */.HR({
                message: 'helm is not on PATH.',
                remedy: 'Install it in an earlier step.',
            });
        }
        const files = new Map([['values.json', JSON.stringify(values)]]);
        for (const [path, content] of chart.files)
            files.set(`chart/${path}`, content);
        const flags = [
            `--namespace=${namespace}`,
            '--values=values.json',
            '--include-crds',
            '--skip-tests',
            // A schema's `$ref` would make helm read any file or URL.
            '--skip-schema-validation',
        ];
        const printed = await this.copies.run(program, ['template', ...flags, '--', name, './chart'], files);
        if (printed.code !== 0)
            throw helmFailure(printed, chart);
        return splitDocuments(printed.stdout).flatMap((text) => {
            const template = /^# Source: [^/]+\/(.+)/.exec(text)?.[1] ?? '';
            const origin = chart.files.has(template)
                ? { path: external_node_path_.posix.join(chart.path, template) }
                : undefined;
            return parseYaml(text)
                .flatMap(({ value }) => (objectOf(value).items ? listOf(objectOf(value).items) : [value]))
                .filter(go_yaml_isObject)
                .map((object) => toApplied(object, { origin }));
        });
    }
}
function helmFailure({ code, stderr }, chart) {
    const whole = stderr.replace(/^(?:.*\n)*?Error: /, '').replace(/\s*Use --debug flag.*/s, '');
    if (code !== 1 || whole.startsWith('unknown flag')) {
        return new core_problem/* Failure */.HR({ message: 'helm could not be used.', remedy: 'Use helm 3.16 or later.' });
    }
    if (/missing in charts\/ directory/.test(whole)) {
        return new core_problem/* Failure */.HR({
            message: 'The chart has dependencies that are not in its charts folder, and none is fetched.',
            remedy: 'Commit them with the chart, so that it can be rendered.',
        });
    }
    const texts = [...chart.files.values()].map(String);
    const hasArchive = [...chart.files.keys()].some((path) => path.endsWith('.tgz'));
    // The text of a `required` or a `fail` is safe if it stands in a template as it is.
    const written = /^execution error at \(.*?\): (.+)/.exec(whole)?.[1];
    const safe = texts.some((text) => text.includes(`"${written}"`))
        ? written
        : VALUE_FREE.map((pattern) => pattern.exec(whole)?.[0]).find(Boolean);
    const shown = hasArchive || texts.some(mayHoldSecret) ? (safe ?? WITHHELD) : whole;
    const [, template = '', line] = /\/(templates\/[^\s:)]+)(?::(\d+))?/.exec(whole) ?? [];
    const place = { path: external_node_path_.posix.join(chart.path, template), line: Number(line) || undefined };
    const problem = {
        message: `helm template failed: ${shown.replace(/\s+/g, ' ')}`,
        file: chart.files.has(template) ? place : undefined,
    };
    const asksCluster = hasArchive ||
        /requires kubeVersion/.test(whole) ||
        texts.some((text) => /\.Capabilities\b|\.Release\.Is|\blookup +["$.(]/.test(text));
    // What does not parse fails on any cluster.
    if (!asksCluster || whole.startsWith('parse error'))
        return new FluxFailure(problem);
    return new core_problem/* Failure */.HR({ ...problem, remedy: 'The chart may ask the cluster, and may render there.' });
}

;// CONCATENATED MODULE: ./src/manifests/render/kustomize-fields.ts

const texts = (...names) => Object.fromEntries(names.map((it) => [it, 'text']));
const GVK = texts('group', 'version', 'kind');
const ID = { ...GVK, ...texts('name', 'namespace') };
const kustomize_fields_SELECTOR = { ...ID, ...texts('annotationSelector', 'labelSelector') };
const PATCH = { path: 'file', patch: 'text', target: kustomize_fields_SELECTOR, options: 'other' };
const IMAGE = texts('name', 'newName', 'tagSuffix', 'newTag', 'digest');
const METADATA = { labels: 'textMap', annotations: 'textMap' };
const OPTIONS = { ...METADATA, disableNameSuffixHash: 'other', immutable: 'other' };
const SOURCES = { files: ['keyAndFile'], envs: ['file'], env: 'file' };
const GENERATOR = {
    ...texts('name', 'namespace', 'behavior'),
    ...SOURCES,
    literals: ['text'],
    options: OPTIONS,
};
const FIELD_OPTIONS = {
    delimiter: 'text',
    index: 'other',
    encoding: 'text',
    create: 'other',
};
const REPLACEMENT = {
    path: 'file',
    source: { ...ID, fieldPath: 'text', options: FIELD_OPTIONS },
    sourceValue: 'text',
    targets: [{ select: kustomize_fields_SELECTOR, reject: [kustomize_fields_SELECTOR], fieldPaths: ['text'], options: FIELD_OPTIONS }],
};
/** Every field of a kustomization file, from `api/types` of kustomize 5. */
const KUSTOMIZATION = {
    ...texts('apiVersion', 'kind', 'namePrefix', 'nameSuffix', 'namespace'),
    metadata: { ...texts('name', 'namespace'), ...METADATA },
    openapi: { path: 'file', version: 'text' },
    commonLabels: 'textMap',
    commonAnnotations: 'textMap',
    labels: [
        {
            pairs: 'textMap',
            includeSelectors: 'other',
            includeTemplates: 'other',
            includeVolumeClaimTemplates: 'other',
            fields: [{ ...GVK, path: 'text', create: 'other' }],
        },
    ],
    patches: [PATCH],
    patchesJson6902: [PATCH],
    patchesStrategicMerge: ['fileOrPatch'],
    images: [IMAGE],
    imageTags: [IMAGE],
    replacements: [REPLACEMENT],
    replicas: [{ name: 'text', count: 'other' }],
    vars: [{ name: 'text', objref: { ...ID, apiVersion: 'text' }, fieldref: texts('fieldPath') }],
    sortOptions: 'other',
    resources: ['resource'],
    bases: ['resource'],
    components: ['component'],
    crds: ['file'],
    configurations: ['file'],
    configMapGenerator: [GENERATOR],
    secretGenerator: [{ ...GENERATOR, type: 'text' }],
    generatorOptions: OPTIONS,
    helmGlobals: 'other',
    helmCharts: 'other',
    helmChartInflationGenerator: 'other',
    generators: ['plugin'],
    transformers: ['plugin'],
    validators: ['plugin'],
    buildMetadata: ['text'],
};
/** Each built-in plugin but Helm's, with those of its fields that name a file. */
const PLUGINS = new Map([
    ['ConfigMapGenerator', SOURCES],
    ['SecretGenerator', SOURCES],
    ['PatchTransformer', { path: 'file' }],
    ['PatchJson6902Transformer', { path: 'file' }],
    ['PatchStrategicMergeTransformer', { paths: ['fileOrPatch'] }],
    ['ReplacementTransformer', { replacements: [{ path: 'file' }] }],
    ['ValueAddTransformer', { targetFilePath: 'file' }],
    ['IAMPolicyGenerator', {}],
    ...[
        ...['Annotations', 'Hash', 'ImageTag', 'Label', 'Namespace'],
        ...['PrefixSuffix', 'Prefix', 'Suffix', 'ReplicaCount'],
    ].map((name) => [`${name}Transformer`, {}]),
]);
/** Go matches a field in any letter case, and takes `ſ` for `s`. */
const folded = (name) => name.toUpperCase().toLowerCase();
/**
 * Finds what a file refers to. Flux reads the top kustomization file `leniently`: it drops unknown
 * fields, and takes a number or a boolean where text belongs.
 */
function readFields(file, fields, leniently = false) {
    const references = [];
    const unknownFields = [];
    function read(value, shape, field) {
        if (shape === 'other' || value === null)
            return value;
        if (Array.isArray(shape)) {
            if (!Array.isArray(value))
                return value;
            return value.map((item, index) => read(item, shape[0], [...field, index]));
        }
        if (typeof shape === 'string' && shape !== 'textMap') {
            const text = leniently && typeof value !== 'object' ? String(value) : value;
            if (shape !== 'text' && typeof text === 'string' && text !== '') {
                references.push({ type: shape, text, field });
            }
            return text;
        }
        if (!go_yaml_isObject(value))
            return value;
        const entries = Object.entries(value).flatMap(([key, item = null]) => {
            const known = shape === 'textMap'
                ? [key, 'text']
                : Object.entries(shape).find(([name]) => folded(name) === folded(key));
            if (known)
                return [[known[0], read(item, known[1], [...field, key])]];
            unknownFields.push([...field, key]);
            return leniently ? [] : [[key, item]];
        });
        return Object.fromEntries(entries);
    }
    return { content: read(file, fields, []), references, unknownFields };
}

;// CONCATENATED MODULE: ./src/manifests/render/build-inputs.ts







const MAX_BASE_DEPTH = 50;
const MAX_REFERENCES = 20_000;
const PLUGIN_LISTS = ['generators', 'transformers', 'validators'];
/** What kustomize downloads or clones: a URL, `user@host:path`, or `github.com/owner/name`. */
const REMOTE = /^(git::|https?:|[a-z][a-z\d+.-]*:\/\/|github\.com[/:]|[a-z][a-z\d-]*@[^/:]*[/:])/i;
/** A file that our parser refuses. Whether Flux does so too is for kustomize to say. */
class UnreadableFile extends core_problem/* Failure */.HR {
    place;
    constructor(place) {
        super({
            message: `${place.path} could not be read as YAML with fields.`,
            remedy: 'Save it as UTF-8, and indent each line that continues a value.',
            file: place,
        });
        this.place = place;
    }
}
/** `overlay` is what a Flux Kustomization adds, and `origin` where that is declared. */
async function findBuildInputs(artifact, folder, overlay, origin) {
    const type = artifact.typeOf(folder);
    if (type !== 'folder') {
        const why = type === 'file' ? 'is a file, not a folder' : ABSENCES[type];
        const Kind = type === 'submodule' ? core_problem/* Failure */.HR : FluxFailure;
        const message = `The path ${folder} ${why}.`;
        throw new Kind({ reason: 'ArtifactFailed', message, file: origin });
    }
    return new InputFinder(artifact).fromTop(folder, overlay, origin);
}
function buildFailure(message, file, remedy) {
    return new FluxFailure({ reason: 'BuildFailed', message, file, remedy });
}
const nameOf = (field) => field.join('.').replace(/\.(\d+)(?=\.|$)/g, '[$1]');
class InputFinder {
    artifact;
    #kustomizations = new Map();
    #files = new Set();
    #visited = new Set();
    #references = 0;
    constructor(artifact) {
        this.artifact = artifact;
    }
    async fromTop(folder, overlay, origin) {
        const hasFile = kustomizationFilesIn(this.artifact, folder).length > 0;
        const file = hasFile ? await this.#read(folder, origin, true) : this.#generate(folder, origin);
        const own = await this.#follow(file, 0);
        const components = listOf(overlay.components)
            .map(String)
            .filter((text) => !overlay.ignoreMissingComponents ||
            this.artifact.typeOf(external_node_path_.posix.join(folder, text, '.')) !== 'missing');
        for (const text of components) {
            await this.#add({ type: 'component', text, field: ['components'] }, folder, origin, 0);
        }
        // Flux sets this so that kustomize accepts a file with no resources, and the objects show it.
        const isBare = hasFile && listOf(own.resources).length === 0;
        const top = { ...own, ...(isBare && { buildMetadata: ['originAnnotations'] }) };
        this.#kustomizations.set(file.path, {
            ...withOverlay(top, overlay),
            components: appended(own.components, components),
        });
        return {
            top: file.path,
            kustomizations: this.#kustomizations,
            files: this.#files,
            unknownFields: file.unknownFields,
        };
    }
    #generate(folder, origin) {
        const found = manifestsBelow(this.artifact, folder);
        const resources = found.map((path) => `./${external_node_path_.posix.relative(`/${folder}`, `/${path}`)}`);
        const { content, references } = readFields({ resources }, KUSTOMIZATION);
        const path = external_node_path_.posix.join(folder, 'kustomization.yaml');
        return { path, content, references, unknownFields: [], placeOf: () => origin };
    }
    async #read(folder, from, isTop = false) {
        const [path, second] = kustomizationFilesIn(this.artifact, folder);
        if (!path)
            throw buildFailure(`The folder ${folder} has no kustomization file.`, from);
        if (second) {
            throw buildFailure(`The folder ${folder} has several kustomization files.`, { path: second });
        }
        const [document] = this.#parse(await this.artifact.text(path), { path }, 'flux');
        const value = document?.value ?? {};
        if (!go_yaml_isObject(value))
            throw new UnreadableFile({ path });
        const placeOf = (field) => ({ path, line: document?.lineOf(field) });
        const { content, references, unknownFields } = readFields(value, KUSTOMIZATION, isTop);
        const [unknown] = unknownFields;
        if (unknown && !isTop) {
            throw buildFailure(`${path} has the unknown field '${nameOf(unknown)}'.`, placeOf(unknown));
        }
        const helm = ['helmCharts', 'helmChartInflationGenerator'].find((it) => listOf(content[it])[0]);
        if (helm) {
            const message = `${path} uses ${helm}, which Flux does not allow.`;
            throw buildFailure(message, placeOf([helm]), 'Declare a HelmRelease instead.');
        }
        const dropped = unknownFields.map((field) => ({ field: nameOf(field), place: placeOf(field) }));
        return { path, content, references, unknownFields: dropped, placeOf };
    }
    #parse(text, place, reader) {
        try {
            return parseYaml(text, reader);
        }
        catch (error) {
            if (!(error instanceof InvalidYaml))
                throw error;
            throw new UnreadableFile({ line: error.line, ...place });
        }
    }
    /** Adds all that the file refers to, and returns its content with the plugin configs inline. */
    async #follow(file, depth) {
        const folder = external_node_path_.posix.dirname(file.path);
        this.#visited.add(folder);
        const plugins = new Map();
        for (const reference of file.references) {
            const place = file.placeOf(reference.field);
            if (reference.type === 'plugin') {
                const configs = await this.#pluginConfigs(reference, folder, place, depth);
                for (const config of configs)
                    await this.#checkPlugin(config, folder, place);
                // With no slash in it, kustomize cannot take the text for a path to anything.
                const inline = configs.map((config) => toYaml(config).replaceAll('/', '\\u002f'));
                plugins.set(reference.text, inline);
            }
            else
                await this.#add(reference, folder, place, depth);
        }
        const inlined = PLUGIN_LISTS.filter((name) => Array.isArray(file.content[name])).map((name) => [
            name,
            listOf(file.content[name]).flatMap((entry) => plugins.get(entry) ?? [entry]),
        ]);
        return { ...file.content, ...Object.fromEntries(inlined) };
    }
    async #add(reference, folder, from, depth) {
        if (reference.type === 'fileOrPatch' && isInline(reference.text)) {
            // kustomize falls back to reading the text as a path, if it is no patch.
            if (!REMOTE.test(reference.text) && !escapes(folder, reference.text))
                return;
            throw buildFailure(`${nameOf(reference.field)} is neither a patch nor a file.`, from);
        }
        const { path, isFolder } = this.#resolve(reference, folder, from);
        if (!isFolder)
            this.#files.add(path);
        else if (!this.#visited.has(path)) {
            const file = await this.#readBase(path, from, depth);
            this.#kustomizations.set(file.path, await this.#follow(file, depth + 1));
        }
    }
    #readBase(folder, from, depth) {
        if (depth < MAX_BASE_DEPTH)
            return this.#read(folder, from);
        throw pastLimit(`The bases of ${folder} are nested more than ${MAX_BASE_DEPTH} deep.`);
    }
    #resolve({ type, text: whole, field }, folder, from) {
        if (++this.#references > MAX_REFERENCES) {
            throw pastLimit(`The build names more than ${MAX_REFERENCES} files and folders.`);
        }
        const text = type === 'keyAndFile' ? whole.slice(whole.indexOf('=') + 1) : whole;
        const subject = `${describe(whole)} in ${nameOf(field)}`;
        if (REMOTE.test(text)) {
            throw new core_problem/* Failure */.HR({
                message: `${subject} is remote, and nothing is fetched.`,
                remedy: 'Copy its files into the repository, so that they can be checked.',
                file: from,
            });
        }
        if (escapes(folder, text))
            throw buildFailure(`${subject} is outside the repository.`, from);
        const path = external_node_path_.posix.join(folder, text).replace(/\/$/, '');
        const found = this.artifact.typeOf(path);
        if (found === 'submodule') {
            throw new core_problem/* Failure */.HR({ message: `${subject} ${ABSENCES.submodule}.`, file: from });
        }
        if (found !== 'file' && found !== 'folder') {
            throw buildFailure(`${subject} ${ABSENCES[found]}.`, from);
        }
        const wanted = type === 'component' ? 'folder' : 'file';
        if (found !== wanted && type !== 'resource' && type !== 'plugin') {
            throw buildFailure(`${subject} is a ${found}, not a ${wanted}.`, from);
        }
        return { path, isFolder: found === 'folder' };
    }
    async #pluginConfigs(reference, folder, from, depth) {
        const configsIn = (text, place) => this.#parse(text, place, 'kustomize').flatMap(({ value }) => (value ? [objectOf(value)] : []));
        if (from && isInline(reference.text))
            return configsIn(reference.text, from);
        const { path, isFolder } = this.#resolve(reference, folder, from);
        if (!isFolder)
            return configsIn(await this.artifact.text(path), { path });
        const file = await this.#readBase(path, from, depth);
        const { apiVersion, kind, metadata, resources, ...others } = file.content;
        if (Object.keys(others).length > 0) {
            throw new core_problem/* Failure */.HR({
                message: `${file.path} changes plugin configs, so the files that they read are not known.`,
                remedy: 'Let that kustomization file list resources only.',
                file: { path: file.path },
            });
        }
        const configs = [];
        for (const inner of file.references) {
            configs.push(...(await this.#pluginConfigs(inner, path, file.placeOf(inner.field), depth + 1)));
        }
        return configs;
    }
    async #checkPlugin(config, folder, from) {
        const kind = go_yaml_textOf(config.kind) ?? 'with no kind';
        const isAllowed = config.apiVersion === 'builtin' && kind !== 'HelmChartInflationGenerator';
        if (!isAllowed && !kind.endsWith('List')) {
            throw buildFailure(`Flux does not allow the kustomize plugin ${kind}.`, from);
        }
        const fields = PLUGINS.get(kind);
        // kustomize prints a config and reads it again, which turns even a quoted `<<` into a merge.
        if (!fields || toYaml(config).includes('"<<":')) {
            const message = `It is not known which files the kustomize plugin ${kind} reads.`;
            throw new core_problem/* Failure */.HR({ message, file: from });
        }
        for (const reference of readFields(config, fields).references) {
            await this.#add(reference, folder, from, 0);
        }
    }
}
/** Leaves out what may be secret: a URL's password and query, or a literal in the wrong list. */
function describe(entry) {
    if (isInline(entry))
        return 'The entry';
    return `'${entry.replace(/\/\/[^/]*@/, '//').replace(/([?=]).*/, '$1…')}'`;
}
function isInline(text) {
    return /\n|^\s*\{/.test(text);
}
/** Also as Windows would read the path. */
function escapes(folder, text) {
    return [text, text.replaceAll('\\', '/')].some((path) => /^([a-z]:)?\//i.test(path) || /^\.\.(\/|$)/.test(external_node_path_.posix.join(folder, path)));
}

;// CONCATENATED MODULE: ./src/manifests/render/kustomize-errors.ts





/** The parts of kustomize's errors that quote no value, and so are safe beside a Secret. */
const kustomize_errors_VALUE_FREE = [
    YAML_SYNTAX,
    /mapping key "[\w./-]+" already defined/,
    /may not add resource with an already registered id: [^\s'"]+/,
    /no (?:resource matches strategic merge patch "[^\s"]+"|matches for Id [^\s;]+)/,
    /missing (?:Resource metadata|kind|metadata\.name)/,
    /json: (?:unknown field "[\w.-]+"|cannot unmarshal \w+ into Go [\w .]+ of type [\w.[\]]+)/,
    /\w+ operation does not apply: doc is missing (?:path|key): "?[\w/~.-]+"?/,
    /cycle detected: candidate root '[^']*' contains visited root '[^']*'/,
    /expected kind (?:!= )?'Component' for path '[^']*'/,
    /(?:apiVersion for \w+|kind) should be [\w ./]+/,
    /kustomization\.yaml is empty/,
    /invalid literal source/,
    /unable to parse SM or JSON patch/,
    /illegally repeats the key `[\w.-]+`/,
    /does not exist; cannot merge or replace/,
    /namespace transformation produces ID conflict/,
    /resource with name \S+ does not match a config/,
    /nothing selected by \S+|multiple matches for (?:selector|Id) [^\s;]+/,
    /unable to find field "[^\s"]+" in replacement target/,
    /fieldPath `[^\s`]+` is missing for replacement source/,
];
/** `sources` are the files of the build as the repository has them. */
function kustomizeFailure({ code, stderr }, folder, sources) {
    const whole = stderr.replace(/^(?:.*\n)*?error: /i, '').replaceAll('\\"', '"');
    // A crash, or a flag or field that an old kustomize lacks, says nothing about Flux.
    if (code !== 1 || /^unknown flag|invalid Kustomization: json: unknown field/.test(whole)) {
        return new core_problem/* Failure */.HR({
            message: `kustomize could not run the build, and ended with code ${code}.`,
            remedy: 'Use a recent kustomize 5.',
        });
    }
    const texts = [...sources.values()].map(String);
    const core = kustomize_errors_VALUE_FREE.map((pattern) => pattern.exec(whole)?.[0]).find(Boolean);
    const detail = texts.some(mayHoldSecret) ? undefined : whole;
    const problem = {
        reason: 'BuildFailed',
        message: `kustomize build failed: ${core ?? detail ?? WITHHELD}`,
        detail: core && detail,
        remedy: (core ?? detail) ? undefined : `Run kustomize build on ${folder} to read it.`,
        file: repeatedKeyIn(whole, sources) ?? placeOf(whole, core, folder, sources),
    };
    // With the key, Flux may decrypt a file before kustomize reads it.
    const isEncrypted = texts.some((text) => text.includes('ENC[AES256_GCM'));
    return isEncrypted && !core ? new core_problem/* Failure */.HR(problem) : new FluxFailure(problem);
}
/** For a repeated key, kustomize names no file, and counts the lines of a text of its own. */
function repeatedKeyIn(error, sources) {
    const key = /mapping key "(.+?)" already defined/.exec(error)?.[1];
    if (!key)
        return undefined;
    for (const [path, source] of sources) {
        const text = source.toString();
        const repeat = (0,dist/* parseAllDocuments */.hR)(text.includes(key) ? text : '')
            .flatMap(({ errors }) => errors)
            .find(({ code, pos }) => code === 'DUPLICATE_KEY' && text.startsWith(key, pos[0]));
        if (repeat)
            return { path, line: repeat.linePos?.[0].line };
    }
    return undefined;
}
/** An error names the folders that it passed through, outermost first, and then the file. */
function placeOf(error, core, top, sources) {
    const last = (pattern) => [...error.matchAll(pattern)].at(-1)?.[1];
    const folder = last(/(?:accumulation of|make target for) path '([^']+)'/g) ?? top;
    const file = last(/in File: ([^\s'"]+)/g) ?? last(/resources from '([^']+)'/g) ?? '';
    const path = external_node_path_.posix.join(folder, file);
    const source = sources.get(path)?.toString();
    if (source !== undefined) {
        // kustomize counts lines from the start of the document, and does not say which one it is.
        const line = Number(/line (\d+)/.exec(core ?? '')?.[1]);
        return { path, line: line && !/\n---/.test(source) ? line : undefined };
    }
    const kustomization = [...sources.keys()].find((it) => external_node_path_.posix.dirname(it) === folder && /^kustomization(\.ya?ml)?$/i.test(external_node_path_.posix.basename(it)));
    return kustomization ? { path: kustomization } : undefined;
}

;// CONCATENATED MODULE: ./src/manifests/render/origins.ts



const ANNOTATION = /^ {4}config\.kubernetes\.io\/origin: \|\n((?: {6}.*\n)+)/m;
/** Takes out the annotation that we asked kustomize for, also where a replacement copied it. */
function withoutOrigin(text) {
    return text
        .replace(/^( +)config\.kubernetes\.io\/origin: \|\n(?:\1 .*\n)+/gm, '\0')
        .replace(/^( +)annotations:\n\0(?!\1 )/gm, '')
        .replaceAll('\0', '');
}
/** Finds the file and line that each object of a build comes from. */
class OriginFinder {
    folder;
    sources;
    #declarations = new cache/* Memo */.lD();
    constructor(folder, sources) {
        this.folder = folder;
        this.sources = sources;
    }
    of(annotated, content) {
        const origin = objectOf(parseYaml(ANNOTATION.exec(annotated)?.[1] ?? '')[0]?.value);
        const path = external_node_path_.posix.join(this.folder, go_yaml_textOf(origin.path ?? origin.configuredIn) ?? '');
        const source = this.sources.get(path);
        if (!source)
            return undefined;
        const byKind = this.#declarations.get(path, () => declarationsIn(source.toString()));
        const candidates = byKind.get(origin.path ? String(content.kind) : GENERATED) ?? [];
        // A build may add a prefix, a suffix or a hash to the name.
        const built = go_yaml_textOf(objectOf(content.metadata).name) ?? '';
        const [best, next] = candidates
            .filter(({ name }) => built.includes(name))
            .sort((a, b) => b.name.length - a.name.length);
        return { path, line: best?.name === next?.name ? undefined : best?.line };
    }
}
const GENERATED = 'generated';
const KIND = /^kind: *["']?(\w+)/m;
const origins_GENERATOR = /^(configMap|secret)Generator:/;
const ENTRY_NAME = /^[ -]+name: *["']?([^\s"']+)/;
/** Reads lines only: parsing every file a second time would double the cost of a build. */
function declarationsIn(text) {
    const byKind = new Map();
    const add = (kind, name, line) => {
        if (!byKind.get(kind)?.push({ name, line }))
            byKind.set(kind, [{ name, line }]);
    };
    let start = 1;
    for (const document of text.replace(/^\ufeff/, '').split(/^(?=---)/m)) {
        const lines = document.split(/\r?\n/);
        const kind = KIND.exec(document)?.[1];
        const name = nameIn(lines);
        if (kind && name)
            add(kind, name, start + lines.findIndex((line) => /^\w/.test(line)));
        let isInGenerator = false;
        for (const [index, line] of lines.entries()) {
            if (/^\w/.test(line))
                isInGenerator = origins_GENERATOR.test(line);
            const entry = isInGenerator && ENTRY_NAME.exec(line)?.[1];
            if (entry)
                add(GENERATED, entry, start + index);
        }
        start += lines.length - 1;
    }
    return byKind;
}
function nameIn(lines) {
    const [first = '', ...rest] = lines.slice(lines.findIndex((it) => it.startsWith('metadata:')));
    const indent = /^ */.exec(rest.find((line) => /^ +\w/.test(line)) ?? '')?.[0];
    const line = first.includes('{') ? first : rest.find((it) => it.startsWith(`${indent}name:`));
    return /\bname: *(?:&\S+ +)?["']?([^\s"',]+?)["']?(?:[\s,]|\}?$)/.exec(line ?? '')?.[1];
}

;// CONCATENATED MODULE: ./src/manifests/render/kustomize.ts










const EMPTY_SCHEMA_FILE = '.empty-openapi.json';
const EMPTY_SCHEMA = '{"definitions":{}}';
class Kustomize {
    copies;
    #builds = new cache/* Memo */.lD();
    #command;
    constructor(copies) {
        this.copies = copies;
    }
    /** Builds a folder as kustomize-controller does. Throws a FluxFailure where Flux would fail. */
    async build(artifact, folder, overlay, origin) {
        const inputs = await findBuildInputs(artifact, folder, overlay, origin).catch((error) => error instanceof UnreadableFile ? this.#judgeSyntax(artifact, error) : Promise.reject(error));
        const files = [...inputs.files].map((path) => [path, artifact.entryOf(path)?.id]);
        // The ids of the kustomization files stand for their line numbers.
        const written = [...inputs.kustomizations].map((it) => [it, artifact.entryOf(it[0])?.id]);
        const key = (0,external_node_crypto_.createHash)('sha256')
            .update(JSON.stringify([inputs.top, written, files]))
            .digest('hex');
        const manifests = await this.#builds.get(key, () => this.#build(artifact, inputs));
        return { key, manifests, unknownFields: inputs.unknownFields };
    }
    async #build(artifact, inputs) {
        const folder = external_node_path_.posix.dirname(inputs.top);
        const top = inputs.kustomizations.get(inputs.top) ?? {};
        const asked = listOf(top.buildMetadata);
        const skipsSchema = !needsKubernetesSchema(inputs);
        const rewritten = new Map(inputs.kustomizations).set(inputs.top, {
            ...top,
            buildMetadata: [...asked, 'originAnnotations'],
            ...(skipsSchema && { openapi: { path: EMPTY_SCHEMA_FILE } }),
        });
        if ([...rewritten.keys()].some((path) => inputs.files.has(path))) {
            throw new core_problem/* Failure */.HR({ message: 'The build reads one of its kustomization files as data.' });
        }
        const originals = [...rewritten.keys()].filter((path) => artifact.typeOf(path) === 'file');
        const sources = await readFiles(artifact, [...inputs.files, ...originals]);
        const files = new Map(sources);
        for (const [path, content] of rewritten)
            files.set(path, toYaml(content));
        if (skipsSchema)
            files.set(external_node_path_.posix.join(folder, EMPTY_SCHEMA_FILE), EMPTY_SCHEMA);
        const printed = await this.#run(folder, files);
        if (printed.code !== 0)
            throw kustomizeFailure(printed, folder, sources);
        const origins = new OriginFinder(folder, sources);
        return splitDocuments(printed.stdout).map((annotated) => {
            const text = asked.includes('originAnnotations') ? annotated : withoutOrigin(annotated);
            const content = objectOf(parseYaml(text)[0]?.value);
            return { text, content, origin: origins.of(annotated, content) };
        });
    }
    /** As a resource, kustomize parses the file but follows nothing in it. */
    async #judgeSyntax(artifact, unreadable) {
        const { path } = unreadable.place;
        const content = await artifact.read(path);
        const files = new Map([['kustomization.yaml', 'resources: [file]']]);
        const printed = await this.#run('.', files.set('file', content));
        if (!printed.stderr.includes('MalformedYAMLError'))
            throw unreadable;
        const stderr = printed.stderr.replace(/in File: file\b/, () => `in File: ${path}`);
        throw kustomizeFailure({ ...printed, stderr }, '.', new Map([[path, content]]));
    }
    async #run(folder, files) {
        const [program, verb] = await (this.#command ??= this.#findCommand());
        const args = [verb, `./${folder}`, '--load-restrictor', 'LoadRestrictionsNone'];
        return this.copies.run(program, args, files);
    }
    async #findCommand() {
        const kustomize = await (0,programs/* findProgram */.Kp)('kustomize', this.copies.machine.path);
        if (kustomize)
            return [kustomize, 'build'];
        const kubectl = await (0,programs/* findProgram */.Kp)('kubectl', this.copies.machine.path);
        if (kubectl)
            return [kubectl, 'kustomize'];
        throw new core_problem/* Failure */.HR({
            message: 'Neither kustomize nor kubectl is on PATH.',
            remedy: 'Install one of them in an earlier step.',
        });
    }
}
/**
 * Loading Kubernetes' schema takes most of the time of a build with a patch. The schema says how to
 * merge built-in kinds only, so it is not needed where every patch targets a custom API group.
 */
function needsKubernetesSchema({ kustomizations }) {
    return [...kustomizations.values()].some((file) => ['openapi', 'patchesStrategicMerge', 'transformers', 'validators'].some((it) => file[it]) ||
        listOf(file.patches).some((patch) => {
            const group = go_yaml_textOf(objectOf(objectOf(patch).target).group) ?? '';
            return !/^[a-z\d-]+(\.[a-z\d-]+)+$/.test(group) || group.endsWith('k8s.io');
        }));
}

;// CONCATENATED MODULE: ./src/manifests/render/renderer.ts













const renderer_MAX_NESTING = 10;
const MAX_KUSTOMIZATIONS = 2000;
/**
 * Renders commits as Flux would. Keep one for the run: it builds the same inputs once, in whichever
 * commit they are, and substitutes once for each set of variables.
 */
class Renderer {
    #sources = new WeakMap();
    #substitutions = new cache/* Memo */.lD();
    #kustomize;
    #helm;
    constructor(machine) {
        const copies = new PrivateCopies(machine);
        this.#kustomize = new Kustomize(copies);
        this.#helm = new Helm(copies);
    }
    /** Rejects only if the run is cancelled. Any other fault is the outcome of a kustomization. */
    render(snapshot, configuration) {
        const source = this.#sources.get(snapshot) ?? {
            artifact: Artifact.of(snapshot),
            builds: new cache/* Memo */.lD(),
            renders: new cache/* Memo */.lD(),
        };
        this.#sources.set(snapshot, source);
        // A Secret is `***` in the key and unknown in the render, so the key also lists which are.
        const key = JSON.stringify(configuration);
        const unknown = ownKustomizations(configuration).map((it) => renderer_keyOf(it.inlineVariables));
        return source.renders.get(key + unknown.join(), () => this.#render(source, configuration));
    }
    async #render(source, configuration) {
        let artifact;
        try {
            artifact = await source.artifact;
        }
        catch (error) {
            return notChecked(configuration, judge(error).problem);
        }
        const context = { artifact, configuration, configMaps: new ConfigMaps(), helm: this.#helm };
        const roots = ownKustomizations(configuration).map((it) => ({ ...it, children: [] }));
        const seen = new Set(roots.map(({ kustomization }) => kustomization.id));
        // A level is built whole before it is substituted, since one may hold another's variables.
        for (let level = roots, depth = 0; level.length > 0; depth += 1) {
            const isPastLimit = depth > renderer_MAX_NESTING || seen.size > MAX_KUSTOMIZATIONS;
            await Promise.all(level.map((node) => this.#build(node, source, isPastLimit)));
            for (const { build, kustomization } of level) {
                const fixed = kustomization.isRemote ? [] : (build?.manifests ?? []);
                for (const { text, content } of fixed) {
                    if (!text.includes('$'))
                        context.configMaps.add(content);
                }
            }
            for (const node of level)
                this.#substitute(node, context);
            for (const { applied = [], kustomization, children } of level) {
                for (const one of applied) {
                    if (!kustomization.isRemote) {
                        context.configMaps.add(one.whole, one.object.unknownVariables);
                    }
                    const nested = nestedKustomization(one, kustomization, configuration);
                    if (!nested || seen.has(nested.kustomization.id))
                        continue;
                    seen.add(nested.kustomization.id);
                    children.push({ ...nested, children: [] });
                }
            }
            level = level.flatMap(({ children }) => children);
        }
        const withNested = (node) => [node, ...node.children.flatMap(withNested)];
        const nodes = roots.flatMap(withNested);
        return { kustomizations: await Promise.all(nodes.map((node) => finish(node, context))) };
    }
    async #build(node, source, isPastLimit) {
        const { path, origin } = node.kustomization;
        const overlay = Object.fromEntries(OVERLAY_FIELDS.map((it) => [it, node.spec[it]]));
        try {
            if (node.obstacle)
                throw new core_problem/* Failure */.HR(node.obstacle);
            if (isPastLimit) {
                const limits = `${MAX_KUSTOMIZATIONS} kustomizations, or ${renderer_MAX_NESTING} levels of them`;
                throw pastLimit(`The configuration has more than ${limits}.`);
            }
            node.build = await source.builds.get(JSON.stringify([path, overlay, origin]), async () => this.#kustomize.build(await source.artifact, path, overlay, origin));
        }
        catch (error) {
            node.fault = faultOf(error);
        }
    }
    #substitute(node, { configMaps, configuration }) {
        const { build, spec, kustomization, inlineVariables } = node;
        if (!build)
            return;
        const { substituteFrom } = objectOf(spec.postBuild);
        const variables = {
            ...configMaps.variablesFor(kustomization.namespace, substituteFrom, inlineVariables),
            isStrict: configuration.isSubstitutionStrict ?? false,
        };
        const common = objectOf(spec.commonMetadata);
        const key = JSON.stringify([build.key, variables, renderer_keyOf(variables.values), common]);
        try {
            node.applied = this.#substitutions.get(key, () => build.manifests.map((manifest) => postBuild(manifest, variables, common)));
        }
        catch (error) {
            node.fault = faultOf(error);
        }
    }
}
/** The render of a configuration whose source cannot be read: a bucket, or a fetch that failed. */
function notChecked(configuration, problem) {
    const own = ownKustomizations(configuration).map(({ kustomization }) => kustomization);
    return { kustomizations: own.map((it) => ({ ...it, outcome: 'not-checked', problem })) };
}
/** An unknown value becomes null. */
function renderer_keyOf(values) {
    return JSON.stringify([...values]);
}
function faultOf(error) {
    const { isSure, problem } = judge(error);
    return { outcome: isSure ? 'failed' : 'not-checked', problem };
}
async function finish(node, context) {
    const { kustomization, fault, build, applied = [] } = node;
    if (fault)
        return { ...kustomization, ...fault };
    const releases = applied.filter(isHelmRelease);
    const charts = await Promise.all(releases.map((release) => renderChart(release, context)));
    // Rendering a chart shows which of the release's values are secret.
    const shown = new Map(releases.map((release, index) => [release, charts[index]?.release]));
    const objects = applied.map((one) => shown.get(one) ?? one.object);
    return {
        ...kustomization,
        outcome: 'built',
        objects,
        charts,
        unknownFields: build?.unknownFields ?? [],
    };
}

// EXTERNAL MODULE: ./src/kinds/flux/remote.ts
var remote = __webpack_require__(8185);
// EXTERNAL MODULE: ./src/kinds/flux/revision.ts
var revision = __webpack_require__(8882);
// EXTERNAL MODULE: ./src/kinds/flux/secret-variables.ts
var secret_variables = __webpack_require__(3635);
;// CONCATENATED MODULE: ./src/kinds/flux/manifests/checker.ts













const MAX_BROKEN_COMMITS = 10;
/** Builds and compares the commits of a request. Clusters that ask the same share one answer. */
class Checker {
    git;
    machine;
    redactor;
    /** The path of `manifests-file`, once there is something in it. */
    file;
    #renderer;
    #checks = new cache/* Memo */.lD();
    #refs = new cache/* Memo */.lD();
    #workingTree = (0,cache/* lazy */.RZ)(() => this.git.workingTree());
    #saved = new Set();
    constructor(git, machine, redactor) {
        this.git = git;
        this.machine = machine;
        this.redactor = redactor;
        this.#renderer = new Renderer(machine);
    }
    /** `title` names the objects in `manifests-file`. */
    check(request, facts, title) {
        const { spec, desired, running, isApplied } = request;
        const sides = [desired, running].map((side) => typeof side === 'object'
            ? [side.version, side.configuration.source.url, this.#renderable(side, request, facts)]
            : side);
        const key = JSON.stringify([spec.name, sides, isApplied, facts]);
        return this.#checks.get(key, () => this.#check(request, facts, title));
    }
    async #check(request, facts, title) {
        const { desired, running, isApplied } = request;
        const render = (side) => this.#render(side, request, facts);
        const tried = typeof running === 'object' ? running : undefined;
        const runs = tried && isApplied === false ? await this.#lastBuilt(tried, request, render) : tried;
        const commit = runs && 'commit' in runs.version ? runs.version.commit : undefined;
        const baseCommit = 'merge' in desired.version ? desired.version.merge.base : undefined;
        const isLagging = runs && baseCommit && baseCommit !== commit;
        const [next, now, base] = await Promise.all([
            render(desired),
            running === 'nothing' ? { kustomizations: [] } : runs && render(runs),
            isLagging ? render({ ...runs, version: { commit: baseCommit } }) : undefined,
        ]);
        this.#save(next, title);
        const check = checkManifests(facts, { desired: next, running: now, base });
        const unread = check.outcome === 'passed' && runs && (await this.#whyUnread(runs, request));
        if (unread)
            return { ...check, outcome: 'not-checked', notChecked: [unread] };
        if (!commit || isApplied !== false)
            return check;
        const doubt = `The cluster is not ready, so Azure does not show what it has applied. The diff starts from ${(0,revision/* shortId */.m_)(commit)}.`;
        return { ...check, diff: { ...check.diff, unknowns: [...check.diff.unknowns, doubt] } };
    }
    /** A commit that does not build leaves the cluster with the objects of an earlier one. */
    async #lastBuilt(tried, request, render) {
        let side = tried;
        for (let steps = 0; steps <= MAX_BROKEN_COMMITS && 'commit' in side.version; steps++) {
            const { kustomizations } = await render(side);
            if (!kustomizations.some(({ outcome }) => outcome === 'failed'))
                return side;
            const { parents } = await this.git.commit(side.version.commit, remoteFor(side, request));
            if (!parents[0])
                break;
            side = { ...side, version: { commit: parents[0] } };
        }
        return tried;
    }
    /** Without the running commit, nobody can tell what would be deleted. */
    async #whyUnread(running, request) {
        try {
            await this.#read(running.version, remoteFor(running, request));
            return undefined;
        }
        catch (error) {
            const problem = (0,core_problem/* problemOf */.Zw)(error);
            return { ...problem, message: `There is nothing to compare with. ${problem.message}` };
        }
    }
    async #render(side, request, facts) {
        const configuration = this.#renderable(side, request, facts);
        try {
            const snapshot = await this.#read(side.version, remoteFor(side, request));
            return await this.#renderer.render(snapshot, configuration);
        }
        catch (error) {
            if (error instanceof core_problem/* Cancelled */.cJ)
                throw error;
            return notChecked(configuration, (0,core_problem/* problemOf */.Zw)(error));
        }
    }
    async #read(version, remote) {
        const { git } = this;
        if ('obstacle' in version)
            throw new core_problem/* Failure */.HR(version.obstacle);
        if ('isWorkingTree' in version)
            return this.#workingTree();
        if ('commit' in version)
            return git.commit(version.commit, remote);
        if ('ref' in version) {
            const { ref } = version;
            const key = `${remote?.url} ${ref}`;
            const commit = remote && (await this.#refs.get(key, () => git.resolve(ref, remote)));
            if (commit)
                return git.commit(commit, remote);
            throw new core_problem/* Failure */.HR({ message: `The repository has no ${ref}.` });
        }
        const merge = await git.merge(version.merge, remote);
        if (merge.outcome === 'merged')
            return merge.snapshot;
        throw new core_problem/* Failure */.HR({
            message: `The pull request conflicts with its base in ${merge.paths.slice(0, 5).join(', ')}.`,
            remedy: 'Resolve the conflicts.',
        });
    }
    /**
     * A secret variable is left unknown, so that it reaches no diff. This run knows only its own
     * secrets, so an old value is left unknown too if a secret replaces it, or if it is being removed.
     */
    #renderable(side, { spec, desired }, facts) {
        const { namespace, kustomizations } = side.configuration;
        const isHidden = (value) => this.redactor.text(value) !== value || facts.isUnknown?.(value) === true;
        const variablesOf = ({ kustomizations }, key) => kustomizations[key]?.postBuild?.substitute ?? {};
        return {
            name: spec.name,
            namespace,
            isSubstitutionStrict: facts.isSubstitutionStrict,
            kustomizations: Object.entries(kustomizations).map(([key, each]) => {
                const next = variablesOf(desired.configuration, key);
                const variables = Object.entries(variablesOf(side.configuration, key)).map(([name, value]) => {
                    const isKept = Object.hasOwn(next, name) && !isHidden(next[name] ?? '');
                    return [name, isKept && !isHidden(value) ? value : new secret/* Secret */.z(value)];
                });
                return {
                    name: `${spec.name}-${key}`,
                    path: each.path ?? '',
                    prune: each.prune ?? false,
                    force: each.force ?? false,
                    ...(0,secret_variables/* withSecretsNamed */.V1)(spec, Object.fromEntries(variables), each.postBuild?.substituteFrom),
                };
            }),
        };
    }
    /** Each distinct render goes into the file once. */
    #save(render, title) {
        const digest = (0,external_node_crypto_.createHash)('sha256').update(JSON.stringify(render)).digest('hex');
        if (this.#saved.has(digest))
            return;
        this.#saved.add(digest);
        this.file ??= (0,external_node_path_.join)(this.machine.tempFolder, `azure-gitops-${(0,external_node_crypto_.randomUUID)()}.yaml`);
        (0,external_node_fs_.appendFileSync)(this.file, this.redactor.text(manifestsYaml(render, title)));
    }
}
/** The step's credential is for the desired source, and goes to no other host. */
function remoteFor({ configuration: { source } }, request) {
    if (!source.url)
        return undefined;
    const isSameHost = (0,git_url/* hostOf */.w4)(source.url) === (0,git_url/* hostOf */.w4)(request.desired.configuration.source.url);
    return isSameHost
        ? (0,remote/* remoteOf */.e)({ ...request.desired.configuration.source, url: source.url }, request.spec)
        : (0,remote/* remoteOf */.e)(source);
}


/***/ }),

/***/ 6626:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Kp: () => (/* binding */ findProgram),
/* harmony export */   mB: () => (/* binding */ runProgram),
/* harmony export */   pg: () => (/* binding */ MEGABYTE)
/* harmony export */ });
/* harmony import */ var node_child_process__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1421);
/* harmony import */ var node_child_process__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_child_process__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(3024);
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_1___default = /*#__PURE__*/__webpack_require__.n(node_fs__WEBPACK_IMPORTED_MODULE_1__);
/* harmony import */ var node_fs_promises__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(1455);
/* harmony import */ var node_fs_promises__WEBPACK_IMPORTED_MODULE_2___default = /*#__PURE__*/__webpack_require__.n(node_fs_promises__WEBPACK_IMPORTED_MODULE_2__);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(6760);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_3___default = /*#__PURE__*/__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_3__);
/* harmony import */ var _core_problem_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(652);
/* harmony import */ var _core_clock_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(2257);






const MEGABYTE = 1024 * 1024;
/** Relative entries of PATH are skipped: they could name a program in the checkout. */
async function findProgram(name, path) {
    const file = process.platform === 'win32' ? `${name}.exe` : name;
    for (const folder of path.split(node_path__WEBPACK_IMPORTED_MODULE_3__.delimiter).filter(node_path__WEBPACK_IMPORTED_MODULE_3__.isAbsolute)) {
        try {
            await (0,node_fs_promises__WEBPACK_IMPORTED_MODULE_2__.access)((0,node_path__WEBPACK_IMPORTED_MODULE_3__.join)(folder, file), node_fs__WEBPACK_IMPORTED_MODULE_1__.constants.X_OK);
            return (0,node_path__WEBPACK_IMPORTED_MODULE_3__.join)(folder, file);
        }
        catch {
            continue;
        }
    }
    return undefined;
}
/** Throws a Failure if the program cannot start, is killed, or passes a limit. */
async function runProgram(clock, invocation) {
    let isTimedOut = false;
    try {
        return await clock.limit(invocation.maxMs, (signal) => {
            signal.addEventListener('abort', () => (isTimedOut = true));
            return exitOf(invocation, signal);
        });
    }
    catch (error) {
        if (error instanceof _core_problem_js__WEBPACK_IMPORTED_MODULE_4__/* .Cancelled */ .cJ || !isTimedOut)
            throw error;
        const limit = (0,_core_clock_js__WEBPACK_IMPORTED_MODULE_5__/* .formatDuration */ .a3)(invocation.maxMs);
        throw new _core_problem_js__WEBPACK_IMPORTED_MODULE_4__/* .Failure */ .HR({ message: `${(0,node_path__WEBPACK_IMPORTED_MODULE_3__.basename)(invocation.program)} did not end within ${limit}.` });
    }
}
function exitOf(invocation, signal) {
    const { program, args, cwd, env, input, maxBytes } = invocation;
    return new Promise((resolve, reject) => {
        const child = (0,node_child_process__WEBPACK_IMPORTED_MODULE_0__.spawn)(program, args, { cwd, env, signal, killSignal: 'SIGKILL' });
        const fail = (what) => {
            child.kill('SIGKILL');
            // A helper that the program started may outlive it, and would hold the pipes open.
            child.stdout.destroy();
            child.stderr.destroy();
            reject(new _core_problem_js__WEBPACK_IMPORTED_MODULE_4__/* .Failure */ .HR({ message: `${(0,node_path__WEBPACK_IMPORTED_MODULE_3__.basename)(program)} ${what}.` }));
        };
        const printed = { stdout: [], stderr: [] };
        let size = 0;
        for (const stream of ['stdout', 'stderr']) {
            child[stream].on('data', (chunk) => {
                size += chunk.length;
                if (size > maxBytes)
                    fail(`printed more than ${maxBytes / MEGABYTE} MB`);
                else
                    printed[stream].push(chunk);
            });
        }
        child.on('error', (error) => fail(`could not be run: ${error.message}`));
        child.on('close', (code, killedBy) => {
            if (code === null)
                return fail(`was ended by ${killedBy}`);
            const stderr = Buffer.concat(printed.stderr).toString().trim();
            resolve({ code, stdout: Buffer.concat(printed.stdout), stderr });
        });
        // A program that ends without reading its input says why in its exit code.
        child.stdin.on('error', () => { }).end(input);
    });
}


/***/ })

};
