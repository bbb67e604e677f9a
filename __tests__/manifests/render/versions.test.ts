import { describe, expect, it } from 'vitest'
import { built, configMap, lacks, release, renderOne } from './support.js'

describe.skipIf(await lacks('kustomize', 'helm'))(
  "what only the runner's newer program fails on",
  () => {
    it('is not sure for a replacement that selects by a pattern', async () => {
      const selecting = (name: string) => {
        const source = { kind: 'ConfigMap', name: 'web', fieldPath: 'data.a' }
        const targets = [{ select: { name }, fieldPaths: ['data.absent'] }]
        return renderOne({
          'app/web.yaml': configMap('web', { a: 'b' }),
          'app/kustomization.yaml': {
            resources: ['web.yaml'],
            replacements: [{ source, targets }],
          },
        })
      }
      expect((await selecting('web')).outcome).toBe('failed')
      expect((await selecting('w.*')).outcome).not.toBe('failed')
    })

    it('is not sure for a chart that needs a default which is null', async () => {
      const needing = async (key: string) => {
        const kustomization = await renderOne({
          'app/release.yaml': release(),
          'chart/Chart.yaml': { apiVersion: 'v2', name: 'web', version: '1.0.0' },
          'chart/values.yaml': 'size: null',
          'chart/templates/a.yaml': `{{ if not (hasKey .Values "${key}") }}{{ fail "no" }}{{ end }}`,
        })
        return built(kustomization).charts[0]!.outcome
      }
      expect(await needing('colour')).toBe('failed')
      expect(await needing('size')).not.toBe('failed')
    })
  },
)
