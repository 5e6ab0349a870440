import { type Holdings, Home } from '../app/portal/home.tsx'
import { portalPage } from '../app/portal/portal-page.tsx'

export const config = { unstable_runtimeJS: false }

export default portalPage<Holdings>(Home, {
  async load({ portal }) {
    const documents = portal.documents()
    return { documents, hasSeeds: documents > 0 || (await portal.hasSeeds()) }
  },
})
