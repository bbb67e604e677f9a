import { createHash } from 'node:crypto'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { stringify } from 'yaml'
import { configurationOf, SOURCE } from '../../../e2e/manifests/flux-build.js'
import { machine } from '../../../e2e/manifests/machine.js'
import type { RenderedKustomization } from '../../../src/manifests/objects.js'
import { Renderer } from '../../../src/manifests/render/renderer.js'
import type { Snapshot } from '../../../src/services/git/snapshot.js'
import { findProgram } from '../../../src/services/git/programs.js'

/** An object stands for its YAML, and a list for several documents. */
export type Files = Record<string, string | object>

export async function lacks(...programs: string[]) {
  const found = await Promise.all(programs.map((name) => findProgram(name, machine.path)))
  if (found.every(Boolean)) return false
  if (process.env.REQUIRE_PROGRAMS) throw new Error(`These tests need ${programs.join(', ')}.`)
  return true
}

export const textOf = (file: string | object) =>
  typeof file === 'string'
    ? file
    : [file]
        .flat()
        .map((it) => stringify(it))
        .join('---\n')

export function snapshotOf(files: Files): Snapshot {
  const entries = Object.entries(files).map(([path, file]) => {
    const id = createHash('sha1').update(textOf(file)).digest('hex')
    return [path, { type: 'file', id, size: textOf(file).length }] as const
  })
  return { entries: new Map(entries), read: async (path) => Buffer.from(textOf(files[path]!)) }
}

export function folderWith(files: Files) {
  const folder = mkdtempSync(join(tmpdir(), 'render-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [path, file] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), textOf(file), { mode: 0o755 })
  }
  return folder
}

/** Renders the folder `app`. */
export function render(files: Files, substitute?: Record<string, string>, path = machine.path) {
  const renderer = new Renderer({ ...machine, path })
  return renderer.render(snapshotOf(files), configurationOf('./app', substitute))
}

export async function renderOne(...args: Parameters<typeof render>) {
  return (await render(...args)).kustomizations[0]!
}

export function built(kustomization: RenderedKustomization | undefined) {
  if (kustomization?.outcome === 'built') return kustomization
  throw new Error(`Not built: ${JSON.stringify(kustomization)}`)
}

export const configMap = (name: string, data: object = {}, metadata: object = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'shop', ...metadata },
  data,
})

export const sourceRef = { kind: 'GitRepository', ...SOURCE }

export const nested = (name: string, spec: object = {}) => ({
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
  metadata: { name, namespace: 'shop' },
  spec: { interval: '1h', path: `./${name}`, prune: true, sourceRef, ...spec },
})

export const release = (spec: object = {}) => ({
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
  metadata: { name: 'web', namespace: 'shop' },
  spec: { chart: { spec: { chart: './chart', sourceRef } }, ...spec },
})
