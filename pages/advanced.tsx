import { Advanced } from '../app/portal/advanced.tsx'
import { portalPage } from '../app/portal/portal-page.tsx'
import { readForm, type SearchForm } from '../lib/portal/search-form.ts'

export const config = { unstable_runtimeJS: false }

export default portalPage<{ form: SearchForm }>(Advanced, {
  load: async ({ parameters }) => ({ form: readForm(parameters) }),
})
