import { createHash } from 'node:crypto'
import { Server, type Files } from './server.js'
import { Refs, Timeline } from './timeline.js'

export interface Content {
  /** `sha256:<hex>` */
  digest: string
  files: Files
}

function contentOf(files: Files): Content {
  const entries = Object.entries(files).sort(([left], [right]) => left.localeCompare(right))
  const hash = createHash('sha256').update(JSON.stringify(entries)).digest('hex')
  return { digest: `sha256:${hash}`, files }
}

export class OciRepository extends Server {
  readonly #tags = new Refs<Content>()
  readonly #digests = new Refs<Content>()

  /** Returns the artifact's digest, which is made up from its files unless it is given. */
  push(options: { files: Files; tag?: string; at?: number; digest?: string }): string {
    const { files, tag = 'latest', at = this.now() } = options
    const content = { files, digest: options.digest ?? contentOf(files).digest }
    this.#tags.set(tag, content, at)
    this.#digests.set(content.digest, content, at)
    return content.digest
  }

  tags(at = this.now()): string[] {
    return [...this.#tags.all(at).keys()]
  }

  pull(tagOrDigest: string, at = this.now()): Content | undefined {
    return this.#tags.get(tagOrDigest, at) ?? this.#digests.get(tagOrDigest, at)
  }
}

/** An S3 bucket or an Azure Blob container. */
export class Bucket extends Server {
  readonly #contents = new Timeline<Content>()

  /** Replaces everything in the bucket, and returns the digest of its new content. */
  upload({ files, at = this.now() }: { files: Files; at?: number }): string {
    const content = contentOf(files)
    this.#contents.set(content, at)
    return content.digest
  }

  download(at = this.now()): Content {
    return this.#contents.at(at) ?? contentOf({})
  }
}

/** A Helm repository. */
export class ChartRepository extends Server {
  readonly #charts: { files: Files; at: number }[] = []

  /** `files` are a chart's, with `Chart.yaml` at the top. */
  publish({ files, at = this.now() }: { files: Files; at?: number }): void {
    this.#charts.push({ files, at })
  }

  list(at = this.now()): Files[] {
    return this.#charts.filter((chart) => chart.at <= at).map(({ files }) => files)
  }
}
