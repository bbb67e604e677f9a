import { deployment } from '../manifests.js'
import { type Scripts, SET_UP } from './recorder.js'

const web = (image: string) => deployment('web', image)
const keyed = (key: string) => ({
  gitRepository: { httpsUser: 'git', syncIntervalInSeconds: 45 },
  configurationProtectedSettings: { httpsKey: Buffer.from(key).toString('base64') },
})

export const SOURCES: Scripts = {
  async 'git-refs'(it) {
    const first = it.commit(it.app(web('web:1')))
    it.putRef({ branch: 'main' })
    await it.watch('A branch')
    it.putRef({ branch: 'main' }, { gitRepository: { syncIntervalInSeconds: 500 } })
    await it.watch('A change of the spec that finds the same revision')
    it.tag('v1.0.0', true)
    it.putRef({ tag: 'v1.0.0' })
    await it.watch('An annotated tag at the same commit')
    it.commit(it.app(web('web:2')))
    it.tag('v1.1.0')
    it.putRef({ semver: '1.x' })
    await it.watch('A range of versions')
    it.putRef({ commit: first })
    await it.watch('A commit with no branch')
    it.putRef({ branch: 'gone' })
    await it.watch('A missing branch, with an artifact stored')
    it.putRef({ branch: 'main' })
    await it.watch('Mended')
  },

  async 'git-no-artifact'(it) {
    it.commit(it.app(web('web:1')))
    it.putRef({ branch: 'release' })
    await it.watch('A missing branch, with no artifact')
    it.commit({}, { branch: 'release' })
    await it.watch('The branch appears, and a retry finds it', { until: /ReconciliationSucceeded/ })
  },

  async 'git-followed'(it) {
    it.commit(it.app(web('web:1')))
    it.putRef({ branch: 'main' }, { gitRepository: { syncIntervalInSeconds: 30 } })
    await it.watch(SET_UP)
    it.commit(it.app(web('web:2')))
    await it.watch('A push is found at the interval', { until: /ReconciliationSucceeded/ })
  },

  async 'git-unreachable-pin'(it) {
    await it.deploy(SET_UP, [web('web:1')])
    const commit = it.commit(it.app(web('web:2')), { branch: null })
    it.tag('v2')
    it.putRef({ commit })
    await it.watch('A pin on a commit that only a tag holds')
    it.putRef({ tag: 'v2' })
    await it.watch('The tag itself')
    it.putRef({ branch: 'main', commit: it.commit(it.app(web('web:3'))).slice(0, 7) })
    await it.watch('A pin with 7 digits')
  },

  async 'git-wrong-key'(it) {
    it.requireKey('right')
    it.pin(it.app(web('web:1')), keyed('right'))
    await it.watch('A private repository')
    const { configurationProtectedSettings } = keyed('wrong')
    it.put({ configurationProtectedSettings })
    await it.watch('A wrong key triggers nothing')
    await it.watch('The next fetch is refused', { until: /^FetchFailed/ })
  },

  async 'oci-tag'(it) {
    const url = `oci://registry.example.com/${it.name}`
    const putOci = (repositoryRef: object, syncIntervalInSeconds = 600): void =>
      it.put({
        sourceKind: 'OCIRepository',
        ociRepository: { url, repositoryRef, syncIntervalInSeconds },
      })
    const digest = it.push(url, 'v1', it.app(web('web:1')))
    putOci({ tag: 'v1' })
    await it.watch(SET_UP)
    it.push(url, 'v1', it.app(web('web:2')))
    await it.watch('A new artifact under the same tag is not noticed')
    putOci({ tag: 'v1' }, 599)
    await it.watch('A change of the spec fetches it')
    putOci({ tag: 'v9' })
    await it.watch('A missing tag')
    putOci({ digest })
    await it.watch('A digest')
  },
}
