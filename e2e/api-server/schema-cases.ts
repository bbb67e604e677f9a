import { parse } from 'yaml'
import type { FindingCase } from './finding-cases.js'

// One line for each case: `-` if the API server refuses it and `+` if not, then the fields that
// replace those of the table's sample. `findings.ts` holds the lines to a real server.

const CONTAINER = 'containers: [{name: a, image: a}]'
const PODS = `selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {${CONTAINER}}}`
const JOB = `template: {spec: {restartPolicy: Never, ${CONTAINER}}}`
const RBAC = 'rbac.authorization.k8s.io'

/** The type, the rest of a sample that is accepted, the path of the fields to replace, and the cases. */
// prettier-ignore
const TABLES: readonly (readonly [string, string, string, string])[] = [
  ['apps/v1 Deployment', `spec: {${PODS}}`, 'spec.template.spec.containers.0', `
    + readinesProbe: {tcpSocket: {port: 80}}
    - name: Web
    - image: ''
    - args: [8080]
    - command: sh
    - imagePullPolicy: always
    - imagePullPolicy: Sometimes
    + imagePullPolicy: '', env: null, resources: null
    - resources: {limits: {memory: 256MB}}
    - resources: {limits: {memory: 1K}}
    + resources: {limits: {memory: 1e9, cpu: 0.5, ephemeral-storage: 1.5Gi}}
    - resources: {limits: {gpu: 1}}
    - resources: {limits: {cpu: -1}}
    - resources: {limits: {memory: 1G}, requests: {memory: 1Gi}}
    + resources: {limits: {cpu: 0.1, memory: 1Gi}, requests: {cpu: 100m, memory: 1024Mi}}
    - ports: [{containerPort: '80'}]
    - ports: [{containerPort: 70000}]
    - ports: [{name: http}]
    - ports: [{containerPort: 80, name: a-name-that-is-too-long}]
    - ports: [{containerPort: 80}, {containerPort: 80, protocol: TCP}]
    + ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]
    - ports: [{containerPort: 80, name: a}, {containerPort: 81, name: a}]
    - env: [{name: A, value: a}, {name: A, value: b}]
    - env: [{name: A=b}]
    + env: [{name: spring.profile, value: null}]
    - env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
    - env: [{name: A, valueFrom: {}}]
    - env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.nme}}}]
    + env: [{name: A, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}]
    - env: [{name: A, valueFrom: {secretKeyRef: {key: a}}}]
    - env: [{name: A, valueFrom: {configMapKeyRef: {name: a, key: a/b}}}]
    - env: [{name: A, valueFrom: {resourceFieldRef: {resource: memory}}}]
    - envFrom: [{secretRef: {name: a}, configMapRef: {name: a}}]
    - envFrom: [{secretRef: {name: A}}]
    - livenessProbe: {periodSeconds: 1}
    - livenessProbe: {exec: {command: [a]}, successThreshold: 2}
    + readinessProbe: {exec: {command: [a]}, successThreshold: 2, timeoutSeconds: 0}
    - readinessProbe: {exec: {}}
    - readinessProbe: {httpGet: {port: '80'}}
    + readinessProbe: {httpGet: {port: http, httpHeaders: [{name: A}]}}
    - readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: a_b, value: a}]}}
    - readinessProbe: {grpc: {port: 0}}
    - lifecycle: {preStop: {}}
    + lifecycle: {preStop: {sleep: {seconds: 5}}}
    - volumeMounts: [{name: data, mountPath: /data}]
    - securityContext: {runAsUser: -1}
    - securityContext: {privileged: true, allowPrivilegeEscalation: false}
    - securityContext: {seccompProfile: {type: Localhost}}`],
  ['apps/v1 Deployment', `spec: {${PODS}}`, 'spec.template.spec', `
    - containers: []
    - containers: [null]
    - initContainers: [{name: a, image: a}]
    - initContainers: [{name: b, image: a, livenessProbe: {grpc: {port: 1}}}]
    + initContainers: [{name: b, image: a, restartPolicy: Always, livenessProbe: {grpc: {port: 1}}}]
    - restartPolicy: Never
    - activeDeadlineSeconds: 5
    - serviceAccountName: a_b
    - dnsPolicy: None
    - nodeSelector: {a: b c}
    - hostAliases: [{ip: a}]
    + volumes: [{name: a}, {name: b, emptyDir: null}, {name: c, emptyDir: {}, configmap: {name: a}}]
    - volumes: [{name: a, emptyDir: {}, configMap: {name: a}}]
    - volumes: [{name: a, secret: {name: a}}]
    - volumes: [{name: a, configMap: {name: a, defaultMode: 644}}]
    - volumes: [{name: a, configMap: {name: a, items: [{key: a, path: /a}]}}]
    - volumes: [{name: a, projected: {sources: [{secret: {}}]}}]
    + volumes: [{name: a, projected: {}}]
    + volumes: [{name: a, iscsi: {targetPortal: a, iqn: 'iqn.2001-04.com.example:a', lun: 0}}]
    - volumes: [{name: a, hostPath: {path: /a/../b}}]
    - volumes: [{name: a, nfs: {server: a, path: a}}]
    - volumes: [{name: a, emptyDir: {sizeLimit: -1}}]
    + tolerations: [{operator: Exists}, {key: a, effect: NoExecute, tolerationSeconds: 1}]
    - tolerations: [{effect: NoSchedule}]
    - tolerations: [{key: a, operator: Exists, value: a}]
    - tolerations: [{key: a, tolerationSeconds: 1}]
    - affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In}]}]}}}
    + affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}
    - affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 200, podAffinityTerm: {topologyKey: a}}]}}
    - topologySpreadConstraints: [{topologyKey: a, whenUnsatisfiable: DoNotSchedule}]`],
  ['apps/v1 Deployment', `spec: {${PODS}}`, 'spec', `
    - replicas: two
    - replicas: -1
    + replicas: 0
    - selector: null
    - selector: {app: a}
    - selector: {matchLabels: {app: b}}
    - selector: {matchExpressions: [{key: app, operator: NotIn, values: [a]}]}
    + selector: {matchExpressions: [{key: app, operator: In, values: [a, b]}]}
    - strategy: {type: Recreate, rollingUpdate: {}}
    - strategy: {rollingUpdate: {maxSurge: '1'}}
    - strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}
    + strategy: {rollingUpdate: {maxSurge: 200%, maxUnavailable: 0}}
    - minReadySeconds: 600`],
  ['apps/v1 StatefulSet', `spec: {${PODS}}`, 'spec', `
    + template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a, volumeMounts: [{name: b, mountPath: /b}]}]}}, volumeClaimTemplates: [{metadata: {name: b}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
    - template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a, volumeMounts: [{name: b, mountPath: /b}]}]}}
    - volumeClaimTemplates: [{metadata: {name: b}, spec: {accessModes: [ReadWriteOnce]}}]
    - volumeClaimTemplates: [{metadata: {name: b}}]
    - serviceName: A
    - updateStrategy: {type: OnDelete, rollingUpdate: {partition: 1}}
    - persistentVolumeClaimRetentionPolicy: {whenDeleted: Keep}`],
  ['apps/v1 DaemonSet', `spec: {${PODS}}`, 'spec', `
    - updateStrategy: {rollingUpdate: {maxUnavailable: 200%}}
    + updateStrategy: {type: OnDelete, rollingUpdate: {maxUnavailable: 1}}`],
  ['batch/v1 CronJob', `spec: {schedule: '@daily', jobTemplate: {spec: {${JOB}}}}`, 'spec', `
    + schedule: '*/5 1-5,7 ? JAN-mar sun', timeZone: Etc/UTC
    - schedule: '0 0 * * 7'
    - schedule: '0 0 0 * * *'
    - schedule: '60 * * * *'
    - timeZone: Europe/Pariss
    - concurrencyPolicy: forbid
    - jobTemplate: {spec: {template: {spec: {${CONTAINER}}}}}
    + jobTemplate: {metadata: {labels: {a: b c}}, spec: {${JOB}}}`],
  ['batch/v1 CronJob', `spec: {schedule: '@daily', jobTemplate: {spec: {${JOB}}}}`, 'metadata', `
    - name: ${'a'.repeat(53)}`],
  ['v1 ConfigMap', '', 'metadata', `
    - name: Settings
    - labels: {version: 1.0.0+1}
    - labels: {a/b/c: d}
    + labels: {a: '', b.io/c: D_e}, annotations: {Example.com/a: any text}
    - annotations: {a b: c}
    - namespace: Shop`],
  ['v1 ConfigMap', '', '', `
    - data: {a/b: c}
    - data: {a: {b: c}}
    + data: {a: null}, status: {a: b}, spec: {}
    - binaryData: {a: b}`],
  ['v1 Secret', '', '', `
    - data: {a: plain text}
    + data: {a: YQ==, b: ''}
    - stringData: {port: 5432}
    - type: kubernetes.io/tls, stringData: {tls.crt: a}`],
  ['v1 Service', 'spec: {ports: [{port: 80}]}', 'spec', `
    - ports: []
    + ports: [], clusterIP: None
    - ports: [{port: 80}, {port: 81}]
    - ports: [{port: 80, targetPort: '8080'}]
    + ports: [{port: 80, targetPort: 0, appProtocol: kubernetes.io/h2c}]
    - ports: [{port: 80, nodePort: 30080}]
    - type: Loadbalancer
    - type: ExternalName
    - type: NodePort, clusterIP: None
    - clusterIP: none
    - ipFamilies: [IPv4, IPv4]
    - externalTrafficPolicy: Local
    - loadBalancerSourceRanges: [10.0.0.0/8]
    - type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.1]
    - selector: {matchLabels: {app: a}}`],
  ['networking.k8s.io/v1 Ingress', 'spec: {rules: [{host: a.io, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}}]}', 'spec.rules.0.http.paths.0', `
    - pathType: null
    - path: a
    + path: '/a(/|$)(.*)', pathType: ImplementationSpecific
    - backend: {serviceName: a, servicePort: 80}
    - backend: {service: {name: a}}
    - backend: {service: {name: a, port: {name: a, number: 80}}}`],
  ['networking.k8s.io/v1 Ingress', 'spec: {rules: [{host: a.io}]}', 'spec', `
    - rules: []
    - rules: [{host: 'https://a.io'}]
    + rules: [{host: '*.a.io'}], tls: [{hosts: ['*.a.io']}]
    - tls: [{secretName: a_b}]`],
  ['networking.k8s.io/v1 NetworkPolicy', 'spec: {}', 'spec', `
    + ingress: [{}], egress: [{to: [{podSelector: {}, namespaceSelector: {}}]}]
    - ingress: [{from: [{}]}]
    - egress: [{to: [{ipBlock: {cidr: 10.0.0.1}}]}]
    - egress: [{ports: [{port: '53'}]}]`],
  ['autoscaling/v2 HorizontalPodAutoscaler', 'spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}', 'spec', `
    - minReplicas: 3
    - metrics: [{type: Resource}]
    - metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization}}}]
    - behavior: {scaleUp: {policies: [{type: Pod, value: 1, periodSeconds: 1}]}}`],
  ['policy/v1 PodDisruptionBudget', 'spec: {minAvailable: 1}', 'spec', `
    - maxUnavailable: 0
    - minAvailable: '1'`],
  ['v1 PersistentVolumeClaim', 'spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}', 'spec', `
    + storageClassName: ''
    - accessModes: [RWO]
    - resources: {requests: {storage: 0}}`],
  [`${RBAC}/v1 Role`, 'rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]', 'rules.0', `
    - verb: [get]
    - apiGroups: []
    - nonResourceURLs: [/a]`],
  [`${RBAC}/v1 ClusterRoleBinding`, "roleRef: {kind: ClusterRole, name: 'system:a'}", '', `
    + subjects: [{kind: Group, name: 'system:a'}]
    - subjects: [{kind: ServiceAccount, name: a}]
    - subjects: [{kind: ServiceAccount, name: a, namespace: a, apiGroup: ${RBAC}}]
    - roleRef: {kind: Role, name: a}`],
  ['helm.toolkit.fluxcd.io/v2 HelmRelease', 'spec: {interval: 1m, chartRef: {kind: OCIRepository, name: a}}', 'spec', `
    - vaules: {a: b}
    + values: {a: null, env: [{name: a}, {name: a}]}
    + values: null
    - interval: 1d
    - interval: 10
    - targetNamespace: null
    - releaseName: ${'a'.repeat(54)}
    - chartRef: {name: a}
    - chart: {spec: {chart: a, sourceRef: {kind: HelmRepository, name: a}}}
    - upgrade: {crds: createReplace}
    - upgrade: {crds: ''}
    - kubeConfig: {}
    - crds: CreateReplace`],
  ['apiregistration.k8s.io/v1 APIService', 'metadata: {name: v1.a.io}, spec: {group: a.io, version: v1, groupPriorityMinimum: 1, versionPriority: 1}', 'spec', `
    + service: {name: a, namespace: a}, versionPriority: 1000
    - service: {name: a}
    - group: b.io
    - version: null
    - versionPriority: 0
    - groupPriorityMinimum: 70000`],
  ['v1 ConfigMap', '', '', `
    - kind: Configmap
    - apiVersion: v2
    - apiVersion: app/v1
    - kind: Deployment
    - kind: Deploymnet, apiVersion: apps/v1
    - kind: Ingress, apiVersion: extensions/v1beta1
    - kind: Ingress, apiVersion: networking.k8s.oi/v1
    - kind: PodDisruptionBudget, apiVersion: policy/v1beta1
    - kind: PodSecurityPolicy, apiVersion: policy/v1beta1
    - kind: HelmRelease, apiVersion: helm.toolkit.fluxcd.io/v1`],
]

export const SCHEMA_CASES: FindingCase[] = TABLES.flatMap(([type, sample, path, lines]) => {
  const [apiVersion, kind] = type.split(' ')
  return [...lines.matchAll(/^ +([-+]) (.+)/gm)].map(([, sign, fields]) => {
    const object = {
      apiVersion,
      kind,
      metadata: { name: 'sample', namespace: 'default' },
      ...parse(`{${sample}}`),
    }
    const target = path.split('.').reduce((inner, key) => (key ? inner[key] : inner), object)
    Object.assign(target, parse(`{${fields}}`))
    return { title: `${kind} ${fields}`, object, isRefused: sign === '-' }
  })
})
