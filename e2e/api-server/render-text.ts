import { createHash } from 'node:crypto'
import type { Render } from '../../src/manifests/objects.js'
import { Renderer } from '../../src/manifests/render/renderer.js'
import { machine } from '../manifests/machine.js'

const renderer = new Renderer(machine)

/** What the check makes of a repository that has one file. */
export function renderText(
  yaml: string,
  { name = 'shop', namespace = 'shop', substitute = {} } = {},
): Promise<Render> {
  const text = Buffer.from(yaml)
  const id = createHash('sha1').update(text).digest('hex')
  const entries = new Map([['object.yaml', { type: 'file', id, size: text.length } as const]])
  const own = { name: `${name}-app`, path: '.', prune: false, force: false, substitute }
  return renderer.render(
    { entries, read: async () => text },
    { name, namespace, kustomizations: [own] },
  )
}
