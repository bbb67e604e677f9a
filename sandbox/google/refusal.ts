const HTTP_STATUS = {
  INVALID_ARGUMENT: 400,
  FAILED_PRECONDITION: 400,
  UNAUTHENTICATED: 401,
  PERMISSION_DENIED: 403,
  NOT_FOUND: 404,
  ALREADY_EXISTS: 409,
  ABORTED: 409,
} as const

/** A request that Google turns down. */
export class Refusal extends Error {
  constructor(
    readonly status: keyof typeof HTTP_STATUS,
    message: string,
  ) {
    super(message)
  }

  toResponse(): Response {
    const code = HTTP_STATUS[this.status]
    return Response.json(
      { error: { code, message: this.message, status: this.status } },
      { status: code },
    )
  }
}
