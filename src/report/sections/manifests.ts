import {
  changeCount,
  changesNothing,
  type CheckedConfiguration,
  type ImageChange,
  type ManifestsCheck,
  type ManifestsDiff,
  OBJECT_ACTIONS,
  type ObjectAction,
  type ObjectChange,
  type ReleaseChange,
  type SharedCheck,
} from '../../core/manifests.js'
import { headline, type Problem } from '../../core/problem.js'
import { groupBy } from '../entries.js'
import { code, fence, folded, leftOut, link, paragraphs, prose, table } from '../markdown.js'
import type { Limits, Section } from '../page.js'
import { count, firstNames, number, oneLine } from '../text.js'

const MAX_NAMES = 8

/** A list's entry or a folded diff takes one line, so more of them fit than of other items. */
const LINES_PER_ITEM = 3

const ICONS: Record<ObjectAction, string> = {
  deleted: '🗑️',
  orphaned: '👻',
  changed: '✏️',
  moved: '🚚',
  added: '➕',
}

function originOf(from: ObjectChange['from']): string {
  if (from === 'base') return ' (from the base branch)'
  return from === 'both' ? ' (partly from the base branch)' : ''
}

/** Each distinct check once, the gravest first. This is also the form for `result`. */
export function sharedChecks(checked: readonly CheckedConfiguration[]): SharedCheck[] {
  // A fleet shares a few large checks, so each is turned into text only once.
  const distinct = groupBy([...new Set(checked.map(({ check }) => check))], JSON.stringify)
  const ids = new Map(distinct.flatMap((same, id) => same.map((check) => [check, id] as const)))
  const gravity = ({ check }: SharedCheck): number =>
    Number(check.outcome === 'failed') * 2 + Number(check.diff.counts.deleted > 0)
  return groupBy(checked, ({ configuration, check }) => `${ids.get(check)} ${configuration}`)
    .map((group) => {
      const { configuration, check, filesUrl } = group[0]
      const clusters = group.flatMap(({ cluster }) => cluster ?? [])
      const pins = groupBy(
        group.flatMap(({ pin }) => pin ?? []),
        JSON.stringify,
      ).map(([pin]) => pin)
      const { delivery, ...shown } = check
      return { configuration, clusters, filesUrl, pins, check: shown }
    })
    .sort((a, b) => gravity(b) - gravity(a) || b.clusters.length - a.clusters.length)
}

/** The first lines and findings, and the objects' diffs, which belong last on a page. */
export function manifestsSections(
  all: readonly SharedCheck[],
  room: Limits,
): { overview: Section; diffs: Section } {
  const shown = all.slice(0, room.items)
  const titleOf = (one: SharedCheck): string =>
    all.length > 1 || one.clusters.length > 1 ? `#### ${placeOf(one)}` : ''
  return {
    overview: {
      title: 'Manifests',
      blocks: [
        ...shown.flatMap((one) => [
          paragraphs(titleOf(one), `**${prose(headlineOf(one.check))}**`),
          ...firstLines(one, room),
          ...findings(one, room),
        ]),
        leftOut(all.length - shown.length, 'result'),
      ],
    },
    diffs: {
      title: 'Changed objects',
      blocks: shown.flatMap((one) => {
        const blocks = diffBlocks(one.check.diff, room)
        return blocks.length > 0 ? [all.length > 1 ? titleOf(one) : '', ...blocks] : []
      }),
    },
  }
}

function placeOf({ configuration, clusters }: SharedCheck): string {
  if (clusters.length === 0) return code(configuration)
  const names = firstNames(clusters, MAX_NAMES, (name) => code(name, 100))
  const amount = clusters.length > 1 ? `${count(clusters.length, 'cluster')}: ` : ''
  return `${code(configuration)} on ${amount}${names}`
}

function headlineOf({ outcome, kustomizations, dataLosses, diff }: ManifestsCheck): string {
  const amount = count(
    kustomizations.filter((one) => one.outcome === outcome).length,
    'kustomization',
  )
  const counts = [
    ...OBJECT_ACTIONS.map((action) => [diff.counts[action], action] as const),
    [diff.notDeployed?.length ?? 0, 'not deployed'] as const,
  ]
    .filter(([total]) => total > 0)
    .map(([total, words]) => `${number(total)} ${words}`)
    .join(', ')
  const risk =
    dataLosses.length > 0 ? ` Data is at risk in ${count(dataLosses.length, 'object')}.` : ''
  const changes = counts && `Objects: ${counts}.${risk}`
  if (outcome === 'failed') return `❌ Flux would fail on ${amount}. ${changes}`.trim()
  if (outcome === 'not-checked') {
    return `❔ ${amount} could not be checked${changes ? ` in full. ${changes}` : '.'}`
  }
  if (changes) return `${diff.counts.deleted > 0 || risk ? '⚠️' : '📝'} ${changes}`
  if (changesNothing(diff)) return '✅ No changes to any object.'
  return '❔ The manifests build, but not everything could be compared.'
}

function lagOf(diff: ManifestsDiff): string {
  if (diff.fromBase === 0) return ''
  const own = changeCount(diff) - diff.fromBase
  return `The cluster is behind the base branch, which brings ${count(diff.fromBase, 'change')}. This pull request brings ${own > 0 ? number(own) : 'none'}.`
}

function versionsOf({ before, after }: ReleaseChange): string[] {
  return [...new Set([before, after].flatMap((version) => version ?? []))]
}

/** Releases that change alike share a line. */
function releaseLines(
  releases: readonly ReleaseChange[],
  quote: (text: string) => string,
  arrow: string,
): string[] {
  const changeOf = (one: ReleaseChange): string => {
    const remark = one.isRendered
      ? ''
      : '(not rendered, so only its version and values are compared)'
    const versions = versionsOf(one)
      .map((version) => quote(version))
      .join(` ${arrow} `)
    return ['chart', quote(one.chart), versions, remark].filter(Boolean).join(' ')
  }
  return groupBy(releases, changeOf).map((group) => {
    const names = group.map(({ namespace, name }) => `${namespace}/${name}`)
    return `${firstNames(names, MAX_NAMES, (name) => quote(name))}: ${changeOf(group[0])}`
  })
}

function firstLines({ check: { diff }, pins }: SharedCheck, room: Limits): string[] {
  const gone = (action: ObjectAction, title: string): string =>
    list(
      `${ICONS[action]} ${title}`,
      diff.objects.filter((one) => one.action === action).map(objectLine),
      room,
      diff.counts[action],
    )
  const charts = diff.releases.filter((one) => !one.isRendered || versionsOf(one).length > 1)
  const notDeployed = groupBy(diff.notDeployed ?? [], ({ reason }) => reason).map((group) => {
    const names = group.map(({ object }) => object)
    const reason = group[0].reason.replace(/^It\b/, group.length > 1 ? 'Each' : 'It')
    return `${firstNames(names, room.items, (name) => code(name))}: ${prose(reason, 500)}`
  })
  const images = diff.images.slice(0, room.items)
  return [
    lagOf(diff),
    ...pins.slice(0, room.items).map(({ before, after, url }) => {
      const move = `${code(before.slice(0, 7))} to ${code(after.slice(0, 7))}`
      return `📌 The pinned commit moves from ${link(move, url ?? '')}.`
    }),
    list('📦 **Helm releases that change**', releaseLines(charts, code, '→'), room),
    images.length > 0 ? table(['Image', 'From', 'To', 'In'], images, imageCells) : '',
    leftOut(diff.images.length - images.length, 'image'),
    list('⏸️ **Not deployed**', notDeployed, room),
    gone('deleted', '**Deleted from the cluster**'),
    gone('orphaned', '**Orphaned:** no longer in the manifests, but left in the cluster'),
  ]
}

function list(title: string, lines: readonly string[], room: Limits, total = lines.length): string {
  if (total === 0) return ''
  const shown = lines.slice(0, room.items * LINES_PER_ITEM).map((line) => `- ${line}`)
  return paragraphs(title, shown.join('\n'), leftOut(total - shown.length, 'item'))
}

function objectLine({ object, note, from }: ObjectChange): string {
  return `${code(object)}${originOf(from)}${note ? `: ${prose(note, 500)}` : ''}`
}

function imageCells({ before, after, object, count: objects, isFromBase }: ImageChange): string[] {
  const names = [before, after].flatMap((image) => image?.replace(/(:[^:/@]+)?(@.*)?$/, '') ?? [])
  const [name = ''] = names
  const isOneName = names.every((other) => other === name)
  const version = (image: string | undefined): string => {
    if (image === undefined) return '_none_'
    const text = isOneName ? image.slice(name.length + 1) || 'latest' : image
    return code(text.replace(/(sha256:\w{12})\w+/, '$1…'))
  }
  const others = objects > 1 ? ` and ${number(objects - 1)} more` : ''
  return [
    isOneName ? code(name) : '',
    version(before),
    version(after),
    code(object) + others + originOf(isFromBase ? 'base' : undefined),
  ]
}

function findings({ check, filesUrl }: SharedCheck, room: Limits): string[] {
  // Findings with the same remedy are told together, and the remedy once.
  const blocksOf = (icon: string, problems: readonly Problem[]): string[] => {
    const groups = groupBy(problems, ({ remedy }) => remedy ?? '')
    return [
      ...groups.slice(0, room.items).map((group) => {
        const told = group.slice(0, room.items).map((one) => finding(icon, one, filesUrl, room))
        const { remedy } = group[0]
        const more = leftOut(group.length - told.length, 'finding')
        return paragraphs(...told, more, remedy && `> 💡 ${prose(remedy)}`)
      }),
      leftOut(groups.slice(room.items).flat().length, 'finding'),
    ]
  }
  const unknowns = check.diff.unknowns.map((sentence) => prose(sentence, 500))
  return [
    ...blocksOf('❌', check.failures),
    ...blocksOf('❔', check.notChecked),
    ...blocksOf('⚠️', check.warnings),
    list('**Not in this comparison**', unknowns, room),
    check.preexisting ? preexistingBlock(check.preexisting, filesUrl, room) : '',
  ]
}

type Preexisting = NonNullable<ManifestsCheck['preexisting']>

function preexistingTitle({ failures, others }: Preexisting): string {
  const failing = failures.length > 0 ? `, and Flux would fail on ${number(failures.length)}` : ''
  return `Not from this change: the base has ${count(failures.length + others.length, 'finding')} too${failing}`
}

function preexistingBlock(old: Preexisting, filesUrl: string | undefined, room: Limits): string {
  const lines = (icon: string, problems: readonly Problem[]): string[] =>
    problems.map((one) => finding(icon, { ...one, detail: undefined }, filesUrl, room))
  const all = [...lines('❌', old.failures), ...lines('⚠️', old.others)]
  const shown = all.slice(0, room.items)
  return folded(
    preexistingTitle(old),
    paragraphs(...shown, leftOut(all.length - shown.length, 'finding')),
  )
}

function finding(
  icon: string,
  problem: Problem,
  filesUrl: string | undefined,
  room: Limits,
): string {
  const { object, message, detail, file } = problem
  const subject = [object && code(object), file && `in ${fileLink(file, filesUrl)}`].filter(Boolean)
  return paragraphs(
    `${icon} ${subject.length > 0 ? `${subject.join(' ')}: ` : ''}${prose(message, room.message)}`,
    detail !== message && detail && folded('The whole error', fence(detail, 'text', room.message)),
  )
}

function fileLink({ path, line }: NonNullable<Problem['file']>, filesUrl?: string): string {
  const encoded = Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/')
  const url = filesUrl ? `${filesUrl}/${encoded}${line ? `#L${line}` : ''}` : ''
  return link(code(line ? `${path}:${line}` : path), url)
}

function diffBlocks(diff: ManifestsDiff, room: Limits): string[] {
  // The first lines have named what leaves, so an orphan is left out and a deletion comes last.
  const objects = diff.objects
    .filter(({ action, isRelabelled }) => action !== 'orphaned' && !isRelabelled)
    .sort((a, b) => Number(a.action === 'deleted') - Number(b.action === 'deleted'))
    .slice(0, room.items * LINES_PER_ITEM)
  const relabelled = diff.objects.filter(({ isRelabelled }) => isRelabelled)
  const told = diff.counts.orphaned + objects.length + relabelled.length
  const more = leftOut(changeCount(diff) - told, 'object')
  const rest = more && `${more} The \`manifests-file\` output has every object that would run.`
  const blocks = objects.map((one) => diffBlock(one, room))
  return [...blocks, relabelledBlock(relabelled, room), rest].filter(Boolean)
}

function relabelledBlock(changes: readonly ObjectChange[], room: Limits): string {
  if (changes.length === 0) return ''
  const title = `🏷️ Only version labels change in ${count(changes.length, 'object')}`
  return folded(title, list('', changes.map(objectLine), room))
}

function diffBlock(change: ObjectChange, room: Limits): string {
  const { action, object, note, diff, cutLines = 0, from } = change
  if (!diff) return `${ICONS[action]} ${action} ${objectLine(change)}`
  const lines = diff.split('\n')
  const shown = lines.slice(0, room.lines)
  // Markdown does not work inside <summary>, so the name is escaped as HTML.
  const name = oneLine(object, 300).replace(/[^\w ./-]/gu, (mark) => `&#${mark.codePointAt(0)};`)
  return folded(
    `${ICONS[action]} ${action} <code>${name}</code>${originOf(from)}`,
    paragraphs(
      note && prose(note, 500),
      fence(shown.join('\n'), 'diff'),
      leftOut(lines.length - shown.length + cutLines, 'line'),
    ),
  )
}

/** For the log: the first lines and one line an object. Findings go out as annotations. */
export function manifestsLines(check: ManifestsCheck): string[] {
  const { diff, preexisting } = check
  const more = changeCount(diff) - diff.objects.length
  const lines = [
    headlineOf(check),
    lagOf(diff),
    ...diff.images.map(({ before, after }) => `  image ${before ?? 'none'} -> ${after ?? 'none'}`),
    ...releaseLines(diff.releases, String, '->').map((line) => `  release ${line}`),
    ...diff.objects.map(({ action, object, note, from, isRelabelled }) => {
      const part = isRelabelled ? ' (only version labels)' : ''
      return `  ${action} ${object}${part}${originOf(from)}${note ? `: ${note}` : ''}`
    }),
    more > 0 ? `  and ${count(more, 'more object')}` : '',
    ...(diff.notDeployed ?? []).map(({ object, reason }) => `  not deployed ${object}: ${reason}`),
    ...diff.unknowns.map((sentence) => `  ${sentence}`),
    preexisting ? `  ${preexistingTitle(preexisting)}.` : '',
    ...(preexisting?.failures ?? []).map((problem) => `  ${headline(problem)}`),
  ]
  return lines
    .filter(Boolean)
    .map((line) => (line.startsWith(' ') ? '  ' : '') + oneLine(line, 1000))
}
