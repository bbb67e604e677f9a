// The parts of gkemulticloud v1 that are read by name. Google leaves out what is false or empty.

export interface WireGkeCluster {
  readonly name: string
  readonly state?: string
  readonly reconciling?: boolean
  readonly endpoint?: string
  readonly uid?: string
  readonly etag?: string
  readonly createTime?: string
  readonly updateTime?: string
  readonly workloadIdentityConfig?: object
  readonly errors?: readonly { readonly message?: string }[]
}

export interface WireNodePools {
  readonly azureNodePools?: readonly { readonly name: string }[]
  readonly nextPageToken?: string
}

export interface WireOperation {
  readonly name: string
  readonly done?: boolean
  readonly error?: { readonly code?: number; readonly message?: string }
  readonly metadata?: { readonly statusDetail?: string; readonly errorDetail?: string }
}
