import { each, type Field, formats, required, type FieldRule, type Rules } from './field.js'
import {
  AMOUNT,
  amountOf,
  BASE64,
  DATA_KEY,
  DNS_NAME,
  LABEL_KEY,
  oneOf,
  VALUES_FIT_OPERATOR,
} from './formats.js'

const MAX_DATA_BYTES = 2 ** 20

const SECRET_KEYS: Readonly<Record<string, readonly string[]>> = {
  'kubernetes.io/tls': ['tls.crt', 'tls.key'],
  'kubernetes.io/dockerconfigjson': ['.dockerconfigjson'],
  'kubernetes.io/ssh-auth': ['ssh-privatekey'],
}

const keysOf = (map: Field): string[] => map.items.map(({ key }) => key.text)

const validKeys = (...maps: string[]): FieldRule[] =>
  maps.map((map) => each(map, ({ key }) => key.mustBe(DATA_KEY)))

function sizeAt(path: string): FieldRule[] {
  const format = { name: 'more than 0', test: (size: string | number) => amountOf(size) > 0 }
  return [
    (self) => self.at(path).value === 0 || self.at(path).require(),
    formats({ [path]: format }),
  ]
}

export const DATA_RULES: Rules = {
  ConfigMap: [
    ...validKeys('data', 'binaryData'),
    each('binaryData', (value) => value.mustBe(BASE64)),
    (self) => {
      const data = self.at('data')
      const bytes = data.items.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0)
      if (bytes > MAX_DATA_BYTES) data.refuse('is larger than 1 MiB.')
    },
  ],
  Secret: [
    ...validKeys('data', 'stringData'),
    (self) => {
      const type = self.at('type').text
      const keys = ['data', 'stringData'].flatMap((map) => keysOf(self.at(map)))
      for (const key of Object.hasOwn(SECRET_KEYS, type) ? (SECRET_KEYS[type] ?? []) : []) {
        if (!keys.includes(key)) {
          self.at('data').refuse(`needs \`${key}\` for its type.`, 'incomplete')
        }
      }
    },
  ],
  PersistentVolumeClaim: [required('spec')],
  PersistentVolumeClaimSpec: [
    required('accessModes'),
    ...sizeAt('resources.requests.storage'),
    formats({ storageClassName: DNS_NAME }),
  ],
  PersistentVolume: [required('spec')],
  PersistentVolumeSpec: [
    required('accessModes'),
    ...sizeAt('capacity.storage'),
    formats({ storageClassName: DNS_NAME }),
  ],
  StorageClass: [
    formats({
      provisioner: { ...LABEL_KEY, test: (name) => LABEL_KEY.test(String(name).toLowerCase()) },
      reclaimPolicy: oneOf('Delete', 'Retain'),
    }),
  ],
  ResourceQuotaSpec: [each('hard', (amount) => amount.mustBe(AMOUNT))],
  ScopedResourceSelectorRequirement: [VALUES_FIT_OPERATOR],
  CustomResourceDefinition: [
    (self) => {
      const [plural, group] = [self.at('spec.names.plural').text, self.at('spec.group').text]
      const name = `${plural}.${group}`
      if (plural && group) self.at('metadata.name').mustBe(oneOf(name))
    },
  ],
  CustomResourceDefinitionSpec: [
    formats({ scope: oneOf('Namespaced', 'Cluster') }),
    each('versions', required('schema.openAPIV3Schema')),
    (spec) => {
      const stored = spec.at('versions').items.filter((version) => version.at('storage').isSet)
      if (stored.length !== 1) spec.at('versions').refuse('needs exactly one with `storage: true`.')
    },
  ],
}
