import type { ISql } from 'postgres'
import {
  applyTemplate,
  type Framed,
  learnTemplate,
  TEMPLATE_SAMPLE,
  type Template,
} from '../extract/template.ts'

/** A site's menus and footer fit in this many characters. */
const SAMPLED_ASIDE = 20_000
const SITE = /^[^/]*\/\/[^/]*\//

type Stored = Record<keyof Template, string[]>

/** Takes from each page what its whole site repeats: the name in the title, the menus and the footer. */
export class SiteTemplates {
  private readonly known = new Map<string, Template>()

  constructor(private readonly sql: ISql) {}

  async strip(page: Framed): Promise<Omit<Framed, 'url'>> {
    const site = SITE.exec(page.url)?.[0]
    if (!site) return page
    const template = this.known.get(site) ?? toTemplate(await this.load(site))
    this.known.set(site, template)
    return applyTemplate(template, page)
  }

  /**
   * A site's first pages are indexed before there are enough to learn from. So its template is
   * learnt again until the sample is full, and each change has the site's pages indexed again.
   */
  private async load(site: string): Promise<Stored> {
    const { sql } = this
    const [settled] = await sql<{ template: Stored }[]>`
      SELECT template FROM site_templates WHERE site = ${site} AND settled`
    if (settled) return settled.template

    // '0' is the character after '/'.
    const ofSite = sql`url >= ${site} AND url < ${`${site.slice(0, -1)}0`} AND aside IS NOT NULL`
    const sample = await sql<Framed[]>`
      SELECT url, title, left(aside, ${SAMPLED_ASIDE}) AS aside
      FROM (SELECT url, title, aside FROM pages WHERE ${ofSite} ORDER BY md5(url) LIMIT ${TEMPLATE_SAMPLE}) sample`
    const template = toStored(learnTemplate(sample))
    await sql`
      WITH saved AS (
        INSERT INTO site_templates VALUES (${site}, ${sql.json(template)}, ${sample.length === TEMPLATE_SAMPLE})
        ON CONFLICT (site) DO UPDATE SET template = excluded.template, settled = excluded.settled)
      INSERT INTO page_changes (bulk, page_id)
      SELECT count(*) OVER (), id FROM pages JOIN indexed_pages ON page_id = id
      WHERE ${ofSite} AND (SELECT template FROM site_templates WHERE site = ${site}) <> ${sql.json(template)}::jsonb`
    return template
  }
}

function toStored({ heads, tails, asideLines }: Template): Stored {
  return { heads: [...heads].sort(), tails: [...tails].sort(), asideLines: [...asideLines].sort() }
}

function toTemplate({ heads, tails, asideLines }: Stored): Template {
  return { heads: new Set(heads), tails: new Set(tails), asideLines: new Set(asideLines) }
}
