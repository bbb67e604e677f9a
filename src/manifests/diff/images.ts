import type { ImageChange } from '../../core/manifests.js'
import type { Json } from '../objects.js'
import type { Difference } from './compare.js'
import { isObject, textAt } from './fields.js'
import { type Entry, grouped, labelOf } from './inventory.js'

/** The images that change in objects that stay, each pair once. */
export function imageChanges(
  differences: readonly Difference[],
  isFromBase: (difference: Difference) => boolean,
): ImageChange[] {
  const changes = differences.flatMap((difference) => {
    const { old, entry } = difference
    const where = { object: labelOf(entry), isFromBase: isFromBase(difference) || undefined }
    if (!old) return []
    const [olds, news] = [imagesOf(old), imagesOf(entry)]
    const [oldImages, newImages] = [new Set(olds.values()), new Set(news.values())]
    return [...new Set([...olds.keys(), ...news.keys()])]
      .map((place) => ({ before: olds.get(place), after: news.get(place), ...where }))
      .filter(({ before, after }) =>
        before && after
          ? before !== after
          : !oldImages.has(after ?? '') && !newImages.has(before ?? ''),
      )
  })
  const groups = grouped(changes, (one) => `${one.before} ${one.after} ${one.isFromBase}`)
  return [...groups.values()].flatMap((group) => {
    const count = new Set(group.map(({ object }) => object)).size
    return group.slice(0, 1).map((first) => ({ ...first, count }))
  })
}

const MAX_IMAGES = 50

export function imagesIn(entries: readonly Entry[]): string[] {
  return [...new Set(entries.flatMap((entry) => [...imagesOf(entry).values()]))].slice(
    0,
    MAX_IMAGES,
  )
}

/** By place, where a list item goes by its name. A rendered chart's own objects show its images. */
function imagesOf({ object, chart }: Entry): Map<string, string> {
  const images = new Map<string, string>()
  function visit(value: Json | undefined, place: string): void {
    if (typeof value !== 'object' || value === null) return
    for (const [key, inner] of Object.entries(value)) {
      const here = `${place}.${(Array.isArray(value) && textAt(inner, 'name')) || key}`
      const image = key === 'image' && imageIn(inner)
      if (image) images.set(here, image)
      else visit(inner, here)
    }
  }
  if (chart?.outcome !== 'rendered') visit(object.content.spec, '')
  return images
}

/** A container's image, or the `repository` and `tag` by which most charts' values name one. */
function imageIn(value: Json | undefined): string | undefined {
  if (!isObject(value)) return textAt(value)
  const tag = typeof value.tag === 'number' ? value.tag : textAt(value, 'tag')
  return [textAt(value, 'repository'), tag].filter(Boolean).join(':')
}
