interface Marked {
  readonly postBuild?: {
    readonly substitute?: Readonly<Record<string, string | null | undefined>> | null
  } | null
}

/** The `PREVIEW_OWNER` that every kustomization carries, if they all agree on one. */
export function ownerOf(
  kustomizations: Readonly<Record<string, Marked | null | undefined>> | null | undefined,
): string | undefined {
  const [owner, ...others] = Object.values(kustomizations ?? {}).map(
    (kustomization) => kustomization?.postBuild?.substitute?.PREVIEW_OWNER,
  )
  return owner && others.every((other) => other === owner) ? owner : undefined
}
