import { expect, test } from 'vitest'
import { systemClock } from '../../../src/core/clock.js'
import { Secret } from '../../../src/core/secret.js'
import { GitHub } from '../../../src/services/github/github.js'
import { createHistory } from '../../../src/services/github/history.js'
import { listOpenPullRequests } from '../../../src/services/github/pull-requests.js'
import { Transport } from '../../../src/services/http/transport.js'
import { httpClientOf } from '../../support/transport.js'
import { createWorld, REPOSITORY } from '../../support/world.js'

function connect(run?) {
  const w = createWorld()
  const log = { info() {}, debug() {}, warn() {} }
  const httpClient = httpClientOf(w.sandbox.fetch)
  const transport = new Transport({ clock: systemClock(), log, httpClient })
  const github = new GitHub({ run, token: new Secret(w.github.token), transport, log })
  const history = createHistory(github, run)
  const headOf = (repository) => w.meanwhile(() => history.resolve(repository, 'refs/heads/main'))
  return { w, github, history, headOf }
}

test('without the context of a run, history is that of github.com', async () => {
  const { w, history, headOf } = connect()
  expect(history.repositoryAt('git@github.com:Contoso/Shop.git')).toBe(REPOSITORY)
  expect(history.repositoryAt('https://git.example.com/contoso/shop')).toBeUndefined()
  expect(await headOf(REPOSITORY)).toBe(w.firstCommit)
})

test('the redirect of a renamed repository is followed', async () => {
  const { w, headOf } = connect()
  const location = `/repos/${REPOSITORY}/commits/main`
  w.faults.inject({ status: 301, headers: { location } }, { path: 'old-name' })
  expect(await headOf('contoso/old-name')).toBe(w.firstCommit)
})

test.each([
  ['elsewhere', 'It redirects to https://', 1],
  ['github', 'It redirects in a circle', 6],
])('endless redirects to %s end in an error', async (service, message, requests) => {
  const { w, headOf } = connect()
  const location = service === 'github' ? '/moved' : `${w.sandbox.origins[service]}/moved`
  w.faults.inject({ status: 307, headers: { location } }, { service: 'github' })
  await expect(headOf(REPOSITORY)).rejects.toThrow(message)
  expect(w.requests.map(({ service }) => service)).toEqual(Array(requests).fill('github'))
})

test('a 409 is an error, not an empty list', async () => {
  const { w, github } = connect({ repository: REPOSITORY, apiUrl: 'https://api.github.com' })
  w.faults.inject({ status: 409, body: { message: 'Conflict' } }, { service: 'github' })
  await expect(w.meanwhile(() => listOpenPullRequests(github))).rejects.toThrow('HTTP 409')
})
