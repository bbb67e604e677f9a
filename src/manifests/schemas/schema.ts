import type { FieldPath, Json } from '../objects.js'

/** The part of Kubernetes' OpenAPI that validation reads. A CRD's schema has this form too. */
export interface Schema {
  /** The name of one of Kubernetes' own types, such as `Container`. */
  readonly $ref?: string
  readonly type?: string
  readonly nullable?: boolean
  readonly default?: Json
  readonly properties?: Readonly<Record<string, Schema>>
  readonly additionalProperties?: Schema | boolean
  readonly items?: Schema
  readonly required?: readonly string[]
  readonly enum?: readonly Json[]
  readonly pattern?: string
  readonly minimum?: number
  readonly maximum?: number
  readonly minLength?: number
  readonly maxLength?: number
  readonly minItems?: number
  readonly maxItems?: number
  readonly 'x-kubernetes-int-or-string'?: boolean
  readonly 'x-kubernetes-embedded-resource'?: boolean
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean
  readonly 'x-kubernetes-list-type'?: string
  readonly 'x-kubernetes-list-map-keys'?: readonly string[]
  readonly 'x-kubernetes-validations'?: readonly { rule: string; message?: string }[]
}

/** What `scripts/schemas.ts` writes for one program. */
export interface SchemaSet {
  readonly version: string
  /** By `apiVersion` and kind: `apps/v1/Deployment`. */
  readonly kinds: Readonly<Record<string, Schema>>
  readonly types?: Readonly<Record<string, Schema>>
}

/** Something wrong with one field of an object. */
export interface Fault {
  readonly path: FieldPath
  /** Goes on from the field's name: `must be a whole number, and is the text "two".` */
  readonly message: string
  readonly effect: Effect
}

export type Effect =
  | 'refused'
  /** Refused, unless the object is in the cluster already and has what is missing here. */
  | 'incomplete'
  /** Refused by the version that the schema is from. A later one may know the field or value. */
  | 'unknown'
  /** The object is applied without the field. */
  | 'dropped'
