import { snapshotInMemory } from '../../../services/git/snapshot.js'
import type { JsonObject } from '../../objects.js'
import { Artifact } from '../artifact.js'
import { listOf, objectOf, toYaml } from '../go-yaml.js'
import type { Kustomize } from '../kustomize.js'
import { withCommonMetadata } from '../post-build.js'
import { type Made, skipsKustomize } from './output.js'

/** A release's `postRenderers` and `commonMetadata`. Helm keeps hooks and `crds/` from them. */
export async function postRendered(
  made: readonly Made[],
  spec: JsonObject,
  kustomize: Kustomize,
): Promise<Made[]> {
  let objects = made.filter((one) => !skipsKustomize(one))
  for (const renderer of listOf(spec.postRenderers)) {
    const { patches, images } = objectOf(objectOf(renderer).kustomize)
    const given = new Map(objects.map((one, index) => [`${index}.yaml`, one]))
    const files = [...given].map(
      ([path, { content }]) => [path, Buffer.from(toYaml(content))] as const,
    )
    const artifact = await Artifact.of(snapshotInMemory(new Map(files)))
    const inputs = await kustomize.inputsOf(artifact, '.', { patches, images })
    if (inputs.fault) throw inputs.fault
    const { manifests } = await kustomize.build(inputs)
    objects = manifests.map(({ content, origin }) => ({
      template: '',
      ...given.get(origin?.path ?? ''),
      content,
    }))
  }
  const common = objectOf(spec.commonMetadata)
  return [
    ...made.filter(skipsKustomize),
    ...objects.map((one) => ({ ...one, content: withCommonMetadata(one.content, common) })),
  ]
}
