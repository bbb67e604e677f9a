import { parse, stringify } from 'yaml'

export const ACTION = { repository: 'OWNER/azure-gitops-action', ref: 'v1' }

/** What a later job of the caller sees of each job. */
export type Needs = Record<string, { result: string; outputs: Record<string, string> }>

const SANDBOX = {
  'arm-endpoint': '${{ vars.AZURE_ARM_ENDPOINT }}',
  'authority-host': '${{ vars.AZURE_AUTHORITY_HOST }}',
}

interface Job {
  uses?: string
  with?: object
}

/**
 * An example's workflow, with the two inputs that act needs since it leaves `job.workflow_*` empty,
 * with the sandbox's addresses, and with a last job that saves `needs`.
 */
export function adaptCaller(text: string): string {
  const workflow = parse(text) as { jobs: Record<string, Job> }
  for (const job of Object.values(workflow.jobs).filter(({ uses }) => uses)) {
    job.with = {
      ...SANDBOX,
      ...job.with,
      'action-repository': ACTION.repository,
      'action-ref': ACTION.ref,
    }
  }
  const observer = {
    needs: Object.keys(workflow.jobs),
    if: '${{ always() }}',
    'runs-on': 'ubuntu-latest',
    steps: [
      {
        env: { NEEDS: '${{ toJSON(needs) }}' },
        run: 'echo "$NEEDS" > "$SANDBOX_FOLDER/needs.json"',
      },
    ],
  }
  return stringify({ ...workflow, jobs: { ...workflow.jobs, observer } }, { lineWidth: 0 })
}
