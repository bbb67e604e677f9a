import { each, exactlyOne, formats, required, type Rules, uniqueNames } from './field.js'
import {
  CIDR,
  DNS_LABEL,
  DNS_NAME,
  HOST,
  IP,
  LABEL_KEY,
  labelsAt,
  textLike,
  PORT,
  PORT_OR_NAME,
  unlessZero,
} from './formats.js'

const ABSOLUTE_PATH = textLike(
  'a path that starts with `/`, without `//`, `/./` and `/../`',
  /^(?!.*(\/\/|\/\.\.?(\/|$)|%2[fF]))\//,
)

export const NETWORK_RULES: Rules = {
  Service: [required('spec')],
  ServiceSpec: [
    labelsAt('selector'),
    uniqueNames('ports'),
    formats({
      clusterIP: { name: 'an IP address or `None`', test: (it) => it === 'None' || IP.test(it) },
      externalIPs: IP,
      loadBalancerSourceRanges: CIDR,
    }),
    (spec) => {
      const [first, second] = spec.at('ipFamilies').items
      if (first?.text === second?.text) second?.refuse('repeats an earlier item.')
    },
    (spec) => {
      const ports = spec.at('ports').items
      if (ports.length > 1) ports.forEach((port) => port.at('name').require('among several ports'))
    },
    (spec) => {
      const type = spec.at('type').text || 'ClusterIP'
      const forType = `with \`type: ${type}\``
      const isHeadless = [spec.at('clusterIP'), ...spec.at('clusterIPs').items].some(
        ({ text }) => text === 'None',
      )
      if (type === 'ExternalName') spec.at('externalName').require(forType)
      else if (!isHeadless) spec.at('ports').require()
      if (isHeadless && ['NodePort', 'LoadBalancer'].includes(type)) {
        spec.at('clusterIP').refuse(`may not be \`None\` ${forType}.`)
      }
      if (type !== 'LoadBalancer') spec.at('loadBalancerSourceRanges').forbid(forType)
      if (type !== 'ClusterIP') return
      each('ports', (port) => port.at('nodePort').forbid(forType))(spec)
      if (!spec.at('externalIPs').isSet) spec.at('externalTrafficPolicy').forbid(forType)
    },
  ],
  ServicePort: [
    required('port'),
    formats({
      name: DNS_LABEL,
      port: unlessZero(PORT),
      nodePort: unlessZero(PORT),
      targetPort: unlessZero(PORT_OR_NAME),
      appProtocol: LABEL_KEY,
    }),
  ],
  EndpointAddress: [formats({ ip: IP })],
  'core.v1.EndpointPort': [required('port'), formats({ name: DNS_LABEL, port: unlessZero(PORT) })],

  Ingress: [required('spec')],
  IngressSpec: [
    formats({ ingressClassName: DNS_NAME }),
    (spec) => spec.at('defaultBackend').isSet || spec.at('rules').require(),
  ],
  IngressRule: [
    formats({ host: { name: HOST.name, test: (host) => HOST.test(host) && !IP.test(host) } }),
  ],
  IngressTLS: [formats({ hosts: HOST, secretName: DNS_NAME })],
  HTTPIngressPath: [
    (self) => {
      const path = self.at('path')
      if (!['Exact', 'Prefix'].includes(self.at('pathType').text)) {
        return path.mustBe(textLike('a path that starts with `/`', /^\//))
      }
      path.require()
      path.mustBe(ABSOLUTE_PATH)
    },
  ],
  IngressBackend: [exactlyOne('service', 'resource')],
  IngressServiceBackend: [required('port'), formats({ name: DNS_LABEL })],
  ServiceBackendPort: [
    exactlyOne('number', 'name'),
    formats({ number: unlessZero(PORT), name: PORT_OR_NAME }),
  ],
  IngressClass: [required('spec.controller')],

  NetworkPolicySpec: [(spec) => spec.at('policyTypes').items[2]?.refuse('is one too many.')],
  NetworkPolicyPort: [formats({ port: PORT_OR_NAME, endPort: PORT })],
  NetworkPolicyPeer: [
    (peer) => {
      const selects = peer.at('podSelector').isSet || peer.at('namespaceSelector').isSet
      if (selects) peer.at('ipBlock').forbid('beside a selector')
      else exactlyOne('podSelector', 'namespaceSelector', 'ipBlock')(peer)
    },
  ],
  IPBlock: [formats({ cidr: CIDR, except: CIDR })],
}
