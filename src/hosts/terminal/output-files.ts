import { constants, copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Problems } from '../../config/problems.js'
import { problemOf } from '../../core/problem.js'
import { emptyReport, type Report } from '../../core/report.js'
import type { Arguments } from './flags.js'

const FILE_FLAGS = ['export-file', 'manifests-file']

/** Refuses before the run, so that no work is done for a file that cannot be kept. */
export function checkOutputFiles({ flags }: Arguments, cwd: string, problems: Problems): void {
  for (const name of FILE_FLAGS) {
    const typed = flags.get(name)
    if (!typed) continue
    const path = resolve(cwd, typed)
    if (existsSync(path)) {
      problems.add({ source: `--${name}` }, `${typed} exists, and is not overwritten.`)
    }
    if (!existsSync(dirname(path))) {
      problems.add({ source: `--${name}` }, `${dirname(typed)} does not exist.`)
    }
  }
}

/** Copies the run's files out of its temporary folder, and makes the Report name the copies. */
export function keepOutputFiles(report: Report, { flags }: Arguments, cwd: string): Report {
  const { exportFile, manifestsFile } = report
  const isFolder = exportFile && statSync(exportFile).isDirectory()
  const exportTo = flags.get('export-file') || (isFolder ? 'azure-gitops' : 'azure-gitops.yml')
  function keep(from: string | undefined, to: string | undefined): string | undefined {
    if (!from || !to) return undefined
    copy(from, resolve(cwd, to))
    return resolve(cwd, to)
  }
  try {
    return {
      ...report,
      exportFile: keep(exportFile, exportTo),
      manifestsFile: keep(manifestsFile, flags.get('manifests-file')),
      notes: [...report.notes, ...(exportFile ? [`The export is in ${exportTo}.`] : [])],
    }
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EEXIST' && exportFile
    const problem = {
      message: isTaken ? `${exportTo} exists, and is not overwritten.` : problemOf(error).message,
      remedy: `Give another path with --${exportFile ? 'export' : 'manifests'}-file.`,
    }
    // An export has done nothing without its file, but a deployment has.
    const rest = exportFile ? emptyReport(report.command) : { ...report, manifestsFile: undefined }
    return { ...rest, status: 'failed', problem: report.problem ?? problem }
  }
}

function copy(from: string, to: string): void {
  if (!statSync(from).isDirectory()) return copyFileSync(from, to, constants.COPYFILE_EXCL)
  mkdirSync(to)
  for (const name of readdirSync(from)) copy(join(from, name), join(to, name))
}
