import { asCode } from '../values.js'
import { type Field, formats, required, type FieldRule, type Rules } from './field.js'
import { between, countOrPercent, DNS_LABEL, NOT_NEGATIVE, oneOf, PATH_SEGMENT } from './formats.js'
import { checkMounts } from './pods.js'
import { SCHEDULE, TIME_ZONE } from './schedule.js'

const selectsItsPods: FieldRule = (spec) => {
  const selector = spec.at('selector')
  const wanted = selector.at('matchLabels').items
  const expressions = selector.at('matchExpressions').items
  if (selector.isSet && wanted.length + expressions.length === 0) {
    return selector.refuse('needs `matchLabels` or `matchExpressions`.', 'incomplete')
  }
  const labels = new Map(spec.at('template.metadata.labels').items.map((it) => [it.key.text, it]))
  const miss = (field: Field, key: string): void => {
    const label = labels.get(key)
    const has = label ? `has ${asCode(`${key}: ${label.text}`)}` : `has no label ${asCode(key)}`
    field.refuse(`does not select the pods of its own template, which ${has}.`, 'incomplete')
  }
  for (const label of wanted) {
    if (labels.get(label.key.text)?.text !== label.text) miss(label, label.key.text)
  }
  for (const expression of expressions) {
    const key = expression.at('key').text
    const operator = expression.at('operator').text
    const isIn = expression.at('values').items.some(({ text }) => text === labels.get(key)?.text)
    const has = labels.has(key)
    const matches = { In: isIn, NotIn: !isIn, Exists: has, DoesNotExist: !has }[operator]
    if (matches === false) miss(expression, key)
  }
}

const mounts: FieldRule = (spec) =>
  checkMounts(
    spec.at('template.spec'),
    spec.at('volumeClaimTemplates').items.map((claim) => claim.at('metadata.name').text),
  )

const RUNS_FOR_EVER: readonly FieldRule[] = [
  selectsItsPods,
  mounts,
  formats({
    replicas: NOT_NEGATIVE,
    minReadySeconds: NOT_NEGATIVE,
    'template.spec.restartPolicy': { name: '`Always`', test: (value) => value === 'Always' },
  }),
  (spec) => spec.at('template.spec.activeDeadlineSeconds').forbid('on pods that restart'),
]

function rollsOnlyWith(otherType: string): FieldRule {
  return (strategy) => {
    if (strategy.at('type').text !== otherType) return
    strategy.at('rollingUpdate').forbid(`with \`${otherType}\``)
  }
}

const isZero = (field: Field): boolean => parseInt(field.text) === 0

const SCALER: readonly FieldRule[] = [
  required('maxReplicas'),
  formats({ minReplicas: NOT_NEGATIVE, maxReplicas: NOT_NEGATIVE }),
  formats({ 'scaleTargetRef.name': PATH_SEGMENT }),
  (spec) => {
    const [least, most] = [spec.at('minReplicas'), spec.at('maxReplicas')]
    if (Number(least.value) > Number(most.value)) most.refuse('is less than `minReplicas`.')
  },
]

const METRICS = ['Resource', 'ContainerResource', 'Pods', 'Object', 'External']

export const WORKLOAD_RULES: Rules = {
  Pod: [required('spec'), (pod) => checkMounts(pod.at('spec'))],
  Deployment: [required('spec')],
  DeploymentSpec: [
    ...RUNS_FOR_EVER,
    formats({ revisionHistoryLimit: NOT_NEGATIVE }),
    (spec) => {
      const deadline = spec.at('progressDeadlineSeconds')
      if (Number(deadline.value ?? 600) > Number(spec.at('minReadySeconds').value ?? 0)) return
      deadline.refuse('must be more than `minReadySeconds`.')
    },
  ],
  DeploymentStrategy: [rollsOnlyWith('Recreate')],
  RollingUpdateDeployment: [
    formats({ maxSurge: countOrPercent(), maxUnavailable: countOrPercent(100) }),
    (self) =>
      isZero(self.at('maxSurge')) &&
      isZero(self.at('maxUnavailable')) &&
      self.refuse('may not have 0 for both `maxSurge` and `maxUnavailable`.'),
  ],
  DaemonSet: [required('spec')],
  DaemonSetSpec: [...RUNS_FOR_EVER, formats({ revisionHistoryLimit: NOT_NEGATIVE })],
  DaemonSetUpdateStrategy: [
    (self) =>
      self.at('type').text !== 'OnDelete' &&
      formats({
        'rollingUpdate.maxSurge': countOrPercent(100),
        'rollingUpdate.maxUnavailable': countOrPercent(100),
      })(self),
  ],
  ReplicaSetSpec: RUNS_FOR_EVER,
  ReplicationControllerSpec: [
    required('template'),
    mounts,
    formats({ replicas: NOT_NEGATIVE }),
    (spec) => {
      const labels = spec.at('template.metadata.labels').items
      for (const { key, text } of spec.at('selector').items) {
        if (labels.some((label) => label.key.text === key.text && label.text === text)) continue
        key.refuse('does not select the pods of its own template.', 'incomplete')
      }
    },
  ],
  StatefulSet: [required('spec')],
  StatefulSetSpec: [...RUNS_FOR_EVER, formats({ serviceName: DNS_LABEL })],
  StatefulSetUpdateStrategy: [
    rollsOnlyWith('OnDelete'),
    formats({ 'rollingUpdate.partition': NOT_NEGATIVE }),
  ],
  StatefulSetPersistentVolumeClaimRetentionPolicy: [
    formats({ whenDeleted: oneOf('Retain', 'Delete'), whenScaled: oneOf('Retain', 'Delete') }),
  ],
  Job: [required('spec')],
  JobSpec: [
    mounts,
    required('template.spec.restartPolicy'),
    formats({
      'template.spec.restartPolicy': oneOf('OnFailure', 'Never'),
      parallelism: NOT_NEGATIVE,
      completions: NOT_NEGATIVE,
      backoffLimit: NOT_NEGATIVE,
      activeDeadlineSeconds: NOT_NEGATIVE,
      ttlSecondsAfterFinished: NOT_NEGATIVE,
    }),
  ],
  CronJob: [required('spec')],
  CronJobSpec: [
    required('jobTemplate.spec'),
    formats({
      schedule: SCHEDULE,
      timeZone: TIME_ZONE,
      startingDeadlineSeconds: NOT_NEGATIVE,
      successfulJobsHistoryLimit: NOT_NEGATIVE,
      failedJobsHistoryLimit: NOT_NEGATIVE,
    }),
  ],

  'autoscaling.v1.HorizontalPodAutoscaler': [required('spec')],
  'autoscaling.v2.HorizontalPodAutoscaler': [required('spec')],
  'autoscaling.v1.HorizontalPodAutoscalerSpec': [
    ...SCALER,
    formats({ targetCPUUtilizationPercentage: between(1) }),
  ],
  'autoscaling.v2.HorizontalPodAutoscalerSpec': SCALER,
  MetricSpec: [
    formats({ type: oneOf(...METRICS) }),
    (self) => {
      const type = self.at('type').text
      if (!METRICS.includes(type)) return
      self.at(type.replace(/^./, (first) => first.toLowerCase())).require(`with \`${type}\``)
    },
  ],
  MetricTarget: [
    formats({
      type: oneOf('Utilization', 'Value', 'AverageValue'),
      averageUtilization: between(1),
    }),
    (self) =>
      ['averageUtilization', 'averageValue', 'value'].every(
        (key) => self.at(key).value === undefined,
      ) && self.refuse('needs `averageUtilization`, `averageValue` or `value`.', 'incomplete'),
  ],
  HPAScalingRules: [
    formats({
      stabilizationWindowSeconds: between(0, 3600),
      selectPolicy: oneOf('Max', 'Min', 'Disabled'),
    }),
  ],
  HPAScalingPolicy: [
    required('value', 'periodSeconds'),
    formats({
      type: oneOf('Pods', 'Percent'),
      value: NOT_NEGATIVE,
      periodSeconds: between(0, 1800),
    }),
  ],
  PodDisruptionBudgetSpec: [
    formats({ minAvailable: countOrPercent(100), maxUnavailable: countOrPercent(100) }),
    (spec) =>
      ['minAvailable', 'maxUnavailable'].every((key) => spec.at(key).value !== undefined) &&
      spec.refuse('may have only one of `minAvailable` and `maxUnavailable`.'),
  ],
}
