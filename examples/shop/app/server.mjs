import { createServer } from 'node:http'
import process from 'node:process'

const { COMMIT = 'unknown', BANNER = 'Shop' } = process.env

const server = createServer((request, response) => {
  response.setHeader('content-type', 'text/plain; charset=utf-8')
  response.end(request.url === '/version' ? COMMIT : `${BANNER}\n`)
}).listen(8080)

process.on('SIGTERM', () => server.close())
