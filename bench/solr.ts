// Solr from conda-forge, set up to do what Lanshan does: stored text, positions, no result cache.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { freePort } from '../lib/db/cluster/free-port.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { spawnProgram } from '../test/harness/product.ts'
import { until } from '../test/harness/wait.ts'
import { type Peer, send } from './feed.ts'

const PREFIX = join(homedir(), '.cache/lanshan/solr')
const INSTALLED = join(PREFIX, 'libexec/apache-solr')

const SCHEMA = `<schema name="pages" version="1.6">
  <fieldType name="string" class="solr.StrField"/>
  <fieldType name="long" class="solr.LongPointField" docValues="true"/>
  <fieldType name="words" class="solr.TextField"><analyzer>
    <tokenizer name="standard"/><filter name="cjkWidth"/><filter name="lowercase"/>
    <filter name="cjkBigram"/><filter name="porterStem"/>
  </analyzer></fieldType>
  <field name="_version_" type="long" indexed="false" stored="false"/>
  <field name="id" type="string" indexed="false" stored="false"/>
  <field name="url" type="string"/><field name="title" type="words"/><field name="text" type="words"/>
  <uniqueKey>url</uniqueKey>
</schema>`

const CONFIG = `<config>
  <luceneMatchVersion>9.12</luceneMatchVersion>
  <schemaFactory class="ClassicIndexSchemaFactory"/>
  <updateHandler class="solr.DirectUpdateHandler2"><updateLog/></updateHandler>
  <requestHandler name="/select" class="solr.SearchHandler"/>
</config>`

/** Installs Solr on first use, which needs micromamba and Java 17. Its jars run on any processor. */
function install(): void {
  if (existsSync(INSTALLED)) return
  const source = ['--platform', 'linux-64', '--override-channels', '-c', 'conda-forge', '--no-deps']
  execFileSync('micromamba', ['create', '-q', '-y', '-p', PREFIX, ...source, 'apache-solr=9.10.1'], {
    env: { ...process.env, CONDA_OVERRIDE_GLIBC: '2.36' },
  })
}

export async function startSolr(): Promise<Peer> {
  install()
  const home = tempFolder()
  mkdirSync(join(home, 'pages/conf'), { recursive: true })
  writeFileSync(join(home, 'solr.xml'), '<solr/>')
  writeFileSync(join(home, 'pages/core.properties'), '')
  writeFileSync(join(home, 'pages/conf/schema.xml'), SCHEMA)
  writeFileSync(join(home, 'pages/conf/solrconfig.xml'), CONFIG)
  const port = await freePort()
  const server = spawnProgram([join(INSTALLED, 'bin/solr'), 'start', '-f', '--force', '-p', `${port}`], {
    SOLR_HOME: home,
    SOLR_LOGS_DIR: join(home, 'logs'),
    SOLR_PID_DIR: home,
    SOLR_HEAP: '2g',
    SOLR_LOG_LEVEL: 'WARN',
    SOLR_REQUESTLOG_ENABLED: 'false',
    STOP_PORT: `${await freePort()}`,
  })
  const url = `http://127.0.0.1:${port}/solr/pages`
  await until(() => {
    if (server.child.exitCode !== null) throw new Error(`Solr did not start: ${server.output()}`)
    return fetch(`${url}/select?q=*:*`).then(
      (response) => response.ok,
      () => false,
    )
  }, 'Solr to start')

  async function post(path: string, body: BodyInit): Promise<void> {
    await send(url + path, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
  }
  return {
    url,
    pid: server.child.pid as number,
    add: (jsonLines) => post('/update/json/docs', jsonLines),
    async commit(): Promise<number> {
      await post('/update?commit=true', '[]')
      return (await send<{ response: { numFound: number } }>(`${url}/select?q=*:*&rows=0`)).response.numFound
    },
    stop: server.stop,
  }
}
