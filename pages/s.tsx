import { portalPage } from '../app/portal/portal-page.tsx'
import { ResultPage, type Search } from '../app/portal/results/result-page.tsx'
import { filtersOf, readForm } from '../lib/portal/search-form.ts'

export const config = { unstable_runtimeJS: false }

export default portalPage<Search>(ResultPage, {
  async load({ portal, parameters, network }) {
    const form = readForm(parameters)
    if (!form.wd && !form.similar && !filtersOf(form)) return { redirect: '/' }
    return { form, answer: await portal.searchPage(form, network) }
  },
})
