export default {
  sign() {
    throw new Error('jsonwebtoken is not in the bundle.')
  },
}
