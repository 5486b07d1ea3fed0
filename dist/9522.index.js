"use strict";exports.id=9522,exports.ids=[9522,3676,7397],exports.modules={62598:(function(G,R,f){f.d(R,{init:()=>ge});var m=f(73024),h=f(76760),S=f(8230),$=f(84893),j=f(95201),O=f(39101),b=f(88711),U=f(82486),K=f(20351),_=f(16451),P=f(60894),a=f(69420),o=f(46627),t=f(33676);const i="OWNER/ai-tasks-action@v1";async function s(e,n,r,c,l){async function u(E,F,se,ne){if(E!==void 0||!l)return ne(E??se);for(;;){const $e=await l.ask(F,se);try{return ne($e)}catch(J){if(!(J instanceof b.yo))throw J;l.say(J.message)}}}const y=n.filter(({fits:E})=>E);e.tasks||l?.say(d(y));const v=y.filter(({id:E,needsModel:F})=>!F||E==="proofread"&&e.model),x=[...new Set([...n.map(({id:E})=>E),...r])],I=await u(e.tasks?.join(),"Tasks, by number or name",v.map(({id:E})=>E).join(", "),E=>p(E,y,x)),{baseUrl:w}=e,L=l&&n.some(({id:E,needsModel:F})=>F&&I.includes(E)),M=E=>k(E.toLowerCase()||void 0,w),W=L&&!w?await u(e.provider,"Provider (openai, anthropic, google, openrouter, \u2026)","openai",M):M(e.provider??""),C=L?await u(e.model,"Model id (empty to set it later)","",E=>E||void 0):e.model,Z=await u(e.uses,"Where workflows find this Action",await N(c),T);return{tasks:I,provider:W,model:C,baseUrl:w,uses:Z}}function d(e){const n=e.map(({id:r,about:c},l)=>[`  ${l+1}`,r,c]);return["These ready-made tasks fit:","",...(0,o.ed)(n,r=>r),""].join(`
`)}function p(e,n,r){const l=e.split(/[\s,]+/).filter(Boolean).map(y=>n[Number(y)-1]?.id??y),u=l.find(y=>!r.includes(y));if(u!==void 0)throw new b.yo(`There is no task "${u}" to set up. ${(0,S.D)(u,r)}`);if(l.length===0)throw new b.yo(`Name at least one task: ${r.join(", ")}.`);return[...new Set(l)]}function k(e,n){try{return(0,a.sO)({provider:e,baseUrl:n,model:"any",apiKey:"any"},{}),e}catch(r){throw r instanceof b.C9?new b.yo((0,b.bD)(r),{cause:r}):r}}function T(e){if(/^(https?:\/\/[\w.:-]+\/)?[\w.-]+(\/[\w.-]+)+@[\w./-]+$|^\.\/[\w./-]*$/.test(e))return e;throw new b.yo(`${JSON.stringify(e)} is no address of an action. Write owner/repository@ref, or ./path.`)}async function N(e){const n=(0,t.e)();if(!(0,m.existsSync)((0,h.join)(n,".git")))return i;const r=await(0,_.$Y)({cwd:n,env:(0,_.gE)(e)},["config","remote.origin.url"],{allow:[1,128]}),c=/[/@]github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(r)?.[1];return c?`${c}@v1`:i}function A({tasks:e,model:n,provider:r},c){const l=c.filter(({id:w})=>e.includes(w)),u=l.length<e.length||l.some(w=>w.needsModel),y=l.filter(({runsTests:w})=>w).map(({id:w})=>w);return[`${u?"Add":"Before you enable a task that needs a model, add"} ${`the secret AI_TASKS_API_KEY${n?"":" and the variable AI_TASKS_MODEL"}`}.
They go under Settings > Secrets and variables > Actions.${u?r?"":`
For a provider other than OpenAI, also add the variable AI_TASKS_PROVIDER.`:""}`,`Switch on "Allow GitHub Actions to create and approve pull requests".
It is under Settings > Actions > General.`,y.length>0&&`In ai-tasks.yml, install your dependencies where the comment says, for ${y.join(" and ")} to run your tests.`,`Commit and push these files. The tasks then run every night.
To run them now: Actions > ai-tasks > Run workflow.`,`CI does not start by itself on a pull request that the job's token opened.
Approve its runs there, or pass a GitHub App's or a personal token as the input github-token.`].filter(w=>w!==!1)}var g=f(41571);const D=/\.(md|markdown)$/i,z=/\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|scala|exs?|c|cc|cpp|dart)$/i,V=/(^|\/)(tests?|__tests__|specs?)\/|[._-](test|spec)\.\w+$|(^|\/)test_[^/]+$/i,oe=/^(eslint\.config\.\w+|\.eslintrc(\.\w+)?|tsconfig\.json|\.?ruff\.toml|\.?mypy\.ini)$/,re=/(^|\/)(node_modules|vendor|third_party|dist|ai-tasks)\//;function ie(e){const n=e.filter(u=>!re.test(u)&&!(0,U.dK)(u)),r=n.filter(u=>z.test(u)),c=r.filter(u=>V.test(u)).length,l=n.filter(u=>oe.test(u)).length;return{pages:n.filter(u=>D.test(u)).length,sources:r.length-c,tests:c,linterSettings:l}}function ae({pages:e,sources:n,tests:r}){return`Found ${(0,g.LS)(e,"Markdown file")}, ${(0,g.LS)(n,"source file")} and ${(0,g.LS)(r,"test file")}.`}function ce({pages:e,sources:n,tests:r,linterSettings:c}){const l={fits:e>0,needsModel:!0,runsTests:!1},u={fits:n>0&&r>0,needsModel:!0,runsTests:!0};return[{id:"broken-links",about:"repairs links in Markdown, with no model",...l,fits:!0,needsModel:!1},{id:"proofread",about:"corrects spelling and grammar",...l},{id:"docs-drift",about:"finds docs that the code contradicts",...l,fits:e>0&&n>0},{id:"test-gaps",about:"adds tests for behaviour that has none",...u},{id:"simplify",about:"removes dead and duplicated code",...u},{id:"lint",about:"fixes what ESLint, Ruff, tsc or mypy reports",...u,fits:u.fits&&c>0}]}function ue(e,n){const[,r,c]=/^([\w.-]+\/[\w.-]+)@(.+)$/.exec(e)??[];return!r||e===i?"":`# yaml-language-server: $schema=https://raw.githubusercontent.com/${r}/${c}/schemas/${n}.json
`}function le(e,n,r){const c=n.filter(({id:l,fits:u})=>u&&!e.includes(l));return[`${ue(r,"target")}# The tasks that run here. An entry may replace any setting of its task, such as include or maxUnits.`,"tasks:",...e.map(l=>`  ${l}: {}`),...c.map(({id:l,about:u})=>`  # ${l}: {} # ${u}`),""].join(`
`)}function de(e){const n=e.replace(/[-_.]+/g," ").replace(/^./,r=>r.toUpperCase());return{"task.md":`---
title: ${JSON.stringify(n)}
include: ["**/*.md"]
rules:
  VAGUE_LINK: A link whose text does not say where it leads.
# Without writes, the task only reports.
writes: [$UNIT]
---
Report links whose text tells a reader nothing by itself, such as "here" or "this page".

To fix one, move the link onto the words that name its subject. Never change its destination.

Leave alone links in code blocks, and links whose text is a file name or an address.
`,"cases/first/case.yml":`# Exactly what the task should find in files/. Anything else that it reports fails the case.
findings:
  - { unit: docs/vague.md, rule: VAGUE_LINK, quote: "[here]" }
# What the files should be like once fixed.
after:
  docs/vague.md:
    contains: "(clear.md)"
    lacks: "[here]"
`,"cases/first/files/docs/vague.md":`# Upgrading

The release notes are [here](clear.md).
`,"cases/first/files/docs/clear.md":`# Release notes

Read the [guide to upgrading](vague.md) first.
`}}var fe=f(38815);const H="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",Q=e=>(0,fe.As)(e,{lineWidth:0,blockQuote:!1}).trim(),B=e=>`\${{ ${e} }}`;function X(e){return/@[0-9a-f]{40}$|^\.\//.test(e)?e:`${e} # zizmor: ignore[unpinned-uses]`}function he({uses:e,inputs:n}){const r=(l,u)=>n[l]===void 0?B(`vars.${u}`):Q(n[l]),c=n.config===void 0?"":`
          config: ${Q(n.config)}`;return`name: ai-tasks

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      tasks:
        description: Only these tasks (empty for all)
        required: false

permissions: {}

concurrency:
  group: ai-tasks
  cancel-in-progress: false

jobs:
  run:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write # to push the report branches
      pull-requests: write # to keep their pull requests
    steps:
      - uses: ${H}
        with:
          persist-credentials: false
      # If a task's \`verify\` needs your dependencies, install them here.
      - uses: ${X(e)}
        with:${c}
          tasks: ${B("inputs.tasks")}
          model: ${r("model","AI_TASKS_MODEL")}
          provider: ${r("provider","AI_TASKS_PROVIDER")}
          base-url: ${r("base-url","AI_TASKS_BASE_URL")}
          # A repository secret, since not every plan has environments.
          api-key: ${B("secrets.AI_TASKS_API_KEY")} # zizmor: ignore[secrets-outside-env]
`}function pe({uses:e}){return`# Carries out /reject, /dismiss, /redo and /mute, and keeps the tasks' pull requests mergeable when one is merged.
# It runs no task code, and gets no model key.
name: ai-tasks review

on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]
  pull_request:
    types: [closed]

permissions: {}

jobs:
  respond:
    # This only saves runner time: who may give a command is checked through the API. On a report pull request, whose
    # body has our marker, any slash will do, so that a mistyped command gets help.
    if: >-
      (github.event.issue.pull_request || startsWith(github.event.pull_request.head.ref, 'ai-tasks/')) &&
      (contains(github.event.comment.body, '/reject') ||
      contains(github.event.comment.body, '/dismiss') ||
      contains(github.event.comment.body, '/redo') ||
      contains(github.event.comment.body, '/mute') ||
      (contains(github.event.comment.body, '/') &&
      contains(github.event.issue.body || github.event.pull_request.body, '<!-- ai-tasks:')))
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency:
      group: ai-tasks-review-${B("github.event.issue.number || github.event.pull_request.number")}
      cancel-in-progress: false
    permissions:
      contents: write # to push the answer to the report branch
      pull-requests: write # to reply
    steps:
      - uses: ${H}
        with:
          persist-credentials: false
      - uses: ${X(e)}
        with:
          command: respond

  refresh:
    # Merging one task's pull request can make the others conflict.
    if: >-
      github.event.action == 'closed' && github.event.pull_request.merged &&
      (startsWith(github.event.pull_request.head.ref, 'ai-tasks/') ||
      contains(github.event.pull_request.body, '<!-- ai-tasks:'))
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency:
      group: ai-tasks-refresh-${B("github.event.pull_request.base.ref")}
      cancel-in-progress: false
    permissions:
      contents: write # to push the other report branches
      pull-requests: write # to renew their pages
    steps:
      - uses: ${H}
        with:
          persist-credentials: false
      - uses: ${X(e)}
        with:
          command: refresh
`}function Y(e,n,r){(0,m.mkdirSync)((0,h.dirname)((0,h.join)(e,n)),{recursive:!0});try{return(0,m.writeFileSync)((0,h.join)(e,n),r,{flag:"wx"}),{path:n,action:"created"}}catch(c){if((0,b.up)(c,"EEXIST"))return{path:n,action:"kept"};throw c}}function me(e){const n=".gitattributes",r=`**/${U.P2}/** linguist-generated=true`;if(!(0,m.existsSync)((0,h.join)(e,n)))return Y(e,n,`${r}
`);const c=(0,g.g7)((0,m.readFileSync)((0,h.join)(e,n)),n);if(/^[^#\n]*\.ai-tasks\b.*linguist-generated/m.test(c))return{path:n,action:"kept"};const l=c.includes(`\r
`)?`\r
`:`
`,u=c===""||c.endsWith(`
`)?"":l;return(0,m.appendFileSync)((0,h.join)(e,n),`${u}${r}${l}`),{path:n,action:"added to"}}async function ge(e,n){const{tasks:r,targets:c=[],model:l,provider:u,baseUrl:y}=e.options,{newTask:v,uses:x}=n,I=await ye(e);for(const C of c)q(C);if(v!==void 0&&(q(v),I.config.tasks.has(v)||Object.hasOwn(P.N,v)))throw new b.yo(`There is a task "${v}" already. Choose another id.`);const w=v===void 0||[r,l,u,y,x].some(Boolean),L=[];w&&L.push(await ke(e,n,I)),v!==void 0&&L.unshift(Te(I,v,w));const M=L.flatMap(C=>C.files),W=[...await we(I.checkout,M),...L.flatMap(C=>C.next)];return{ok:!0,problems:[],files:M,next:W}}function q(e){if(e.startsWith("_"))throw new b.yo(`A name that starts with "_", as ${e} does, is passed over.`);const n=(0,S.X)(e);if(n)throw new b.yo(n)}async function we(e,n){const r=`${U.P2}/task/open.json`,c=await(0,K.rO)(e,[...n.map(({path:u})=>u),r]);return c.length===0?[]:[`Git ignores what has to be committed: ${c.map(u=>u.startsWith(U.P2)?`${U.P2}/`:u).join(", ")}. Change .gitignore.`]}async function ye({cwd:e,env:n,options:r}){const c=await(0,K.I8)(e,n),l=r.config?(0,h.resolve)(e,r.config):(0,h.join)(c.top,"ai-tasks"),u=(0,m.existsSync)(l)?await(0,$.j)(c.top,e,l):{path:l,exists:!1,tasks:new Map,targets:new Map},y=(0,O.nx)(c.top,u.path);if(y===void 0)throw new b.yo(`${l} is outside the repository, so no workflow could read it.`);return{checkout:c,config:u,directory:y}}async function ke({options:e,env:n},r,c){const{checkout:l,config:u}=c,y=ie(await(0,_.xZ)(l,["ls-files","-z","--cached","--others","--exclude-standard"])),v=ce(y),x=r.newTask===void 0?[]:[r.newTask],I=[...u.tasks.keys(),...x];e.tasks||r.user?.say(ae(y));const w=await s({...e,uses:r.uses},v,I,n,r.user),L=[...new Set([...w.tasks,...u.targets.size===0?I:x])],M=await _e(c,L),W=me(l.top),C=ve(c,w),Z=h.posix.join(c.directory,"targets",`${e.targets?.[0]??"repository"}.yml`),E=M??{files:[Y(l.top,Z,le(L,v,w.uses))],next:[]};return{files:[...C.files,...E.files,W],next:[...E.next,...C.next,...A({...w,tasks:L},v)]}}function ee(e){return e==="ai-tasks"?void 0:e||"."}function ve({checkout:{top:e},directory:n},{uses:r,model:c,provider:l,baseUrl:u}){const y=ee(n),v={uses:r,inputs:{config:y,model:c,provider:l,"base-url":u}},x=(M,W)=>{const C=`.github/workflows/${M}.yaml`;return Y(e,(0,m.existsSync)((0,h.join)(e,C))?C:`.github/workflows/${M}.yml`,W)},I=x("ai-tasks",he(v)),w=[I,x("ai-tasks-review",pe(v))],L=[];return I.action==="kept"&&(c||l||u)&&L.push(`${I.path} was there, so it lacks what you chose now. Edit it, or delete it and run this again.`),r===i&&w.some(({action:M})=>M==="created")&&L.push("In the workflows, replace OWNER with the owner of the ai-tasks-action repository."),{files:w,next:L}}async function _e({checkout:{top:e},config:n},r){const c=await Promise.all([...n.targets].map(([y,v])=>(0,j.K)(e,y,v))),l=c[0]?.origin.file;if(l===void 0)return;const u=r.filter(y=>!c.some(({entries:v})=>v.has(y)));return{files:[{path:l,action:"kept"}],next:u.length>0?[te(l,u)]:[]}}function te(e,n){const r=n.map(c=>`  ${c}: {}`).join(`
`);return`To have ${n.join(" and ")} run every night, add to the tasks in ${e}:
${r}`}function Te({checkout:{top:e},config:n,directory:r},c,l){const u=h.posix.join(r,"tasks",c),y=Object.entries(de(c)).map(([L,M])=>Y(e,`${u}/${L}`,M)),[v]=[...n.targets.values()].flat(),x=ee(r),I=x===void 0?`--task ${c}`:`--task ${c} --config ${x}`,w=[`The task reports vague link text for now. Make it yours in ${u}/task.md, and its case too.`,`Measure it, with AI_TASKS_MODEL and AI_TASKS_API_KEY set: ai-tasks test ${I}`,`Try it on the repository: ai-tasks ${I} --max-units 5`];return!l&&v?w.push(te((0,O.SP)(e,v),[c])):!l&&!n.exists&&w.push("Only your own tasks run now. To add broken-links and the workflows: ai-tasks init"),{files:y,next:w}}}),20072:(function(G,R,f){f.d(R,{u:()=>m});function m(h){return typeof h=="object"&&h!==null&&!Array.isArray(h)}}),92670:(function(G,R,f){f.d(R,{AB:()=>$,OY:()=>O,gM:()=>j});var m=f(38815);const h={characters:128*1024,values:1e5,aliases:1e3,depth:100},S=[{pattern:/(?<![^\n])<{7} /,message:"This is a merge conflict marker. Resolve the conflict."},{pattern:/(?<![^\n])```/,message:"This line is a Markdown code fence. Keep only what stands between the fences."}];function $(a){const[o,t="",i=""]=/^(\s*)(`{3,}|~{3,})[\w -]*(?=\n)/.exec(a)??[];if(!o)return a;const s=a.slice(o.length).trimEnd();return s.endsWith(`
${i}`)?t+s.slice(0,-i.length):a}function j(a,o=!1){if(a.length>h.characters)return{message:"Its YAML is over 128 KiB. Keep long lists in files of their own."};const t=b($(a));for(const{pattern:A,message:g}of S){const D=A.exec(t);if(D)return{line:t.slice(0,D.index).split(`
`).length,message:g}}const i=new m.HN,s=A=>i.linePos(A).line,d={lineCounter:i,prettyErrors:!1,logLevel:"error",uniqueKeys:!1},p=(0,m.Tp)(t,o?{...d,schema:"failsafe"}:{...d,merge:!0}),k=[...p.errors,...p.warnings].sort((A,g)=>A.pos[0]-g.pos[0]),[T]=k,N=T?s(T.pos[0]):1/0;try{U(p)}catch(A){if(!(A instanceof m.XT))throw A;const g=s(A.pos[0]);if(g<=N)return{line:g,message:A.message}}return T?{line:N,message:P(T,t.split(`
`)[N-1]??"")}:{document:p,lineAt:s}}function O(a){return a.toJS({maxAliasCount:-1})}function b(a){return a.replace(/(?<![^\n])[ \u00a0-]*(?:[\w.-]+:[ \u00a0]+)?/g,o=>o.replaceAll("\xA0"," "))}function U(a){const o=new Map;let t=0;function i(s,d){if((0,m.tO)(s))return i(s.key,d)+i(s.value,d);if(!(0,m.Ll)(s))return 0;if(d>h.depth&&_(s,`This is nested more than ${h.depth} levels deep.`),(0,m.Vj)(s))return++t>h.aliases&&_(s,"The file has over 1,000 aliases. Write the values out."),o.get(s.source)??_(s,`YAML reads a value that starts with * as an alias. Put it in quotes: "*${s.source}".`);s.anchor&&o.set(s.anchor,1/0),(0,m.jh)(s)&&K(s.items.map(({key:k})=>k));let p=1;for(const k of(0,m.P3)(s)?s.items:[])p+=i(k,d+1);return p>h.values&&_(s,"With its aliases written out, this has over 100,000 values. Write out those that you need."),s.anchor&&o.set(s.anchor,p),p}i(a.contents,0)}function K(a){const o=new Set;for(const t of a){if(!(0,m.jn)(t)||t.source==="<<")continue;const i=String(t.value);o.has(i)&&_(t,`The key ${i} is given twice. Keep one.`),o.add(i)}}function _(a,o){const t=a.range?.[0]??0;throw new m.XT([t,t],"IMPOSSIBLE",o)}function P(a,o){return a.code==="TAB_AS_INDENT"||/^ *\t/.test(o)?"YAML allows no tabs in indentation. Use spaces.":a.code==="MULTIPLE_DOCS"?'A second YAML document starts here. Remove the "---" line.':a.code==="TAG_RESOLVE_FAILED"?"YAML reads a value that starts with ! as a tag. Put it in quotes.":a.code==="BAD_DQ_ESCAPE"?"Inside double quotes a backslash starts an escape. Use single quotes, or / in a path.":a.code==="BLOCK_AS_IMPLICIT_KEY"&&/: .*:(?: |$)/.test(o)?'YAML reads ": " inside a value as the start of another key. Put the whole value in quotes.':/^\s*[\w.-]+:[^\s/]/.test(o)?'YAML needs a space after the colon, as in "key: value".':/^\s*[\w.-]+: +(["']).*\1 *[^\s#]/.test(o)?"This value only starts with a quoted part. Put the whole of it in the other kind of quotes.":`This is not valid YAML: ${a.message}. Check the indentation, and put quotes around a value that holds ": " or any of { } [ ] * ! @ \`.`}}),20351:(function(G,R,f){f.d(R,{I8:()=>j,Mp:()=>K,Qo:()=>_,eR:()=>P,rO:()=>a});var m=f(73024),h=f(51455),S=f(88711),$=f(16451);async function j(o,t){if(!(0,m.existsSync)(o))throw new S.yo(`${o} does not exist.`);const i=t.GITHUB_ACTIONS==="true"?t.GITHUB_WORKSPACE:void 0,s=(0,$.NV)((0,$.gE)(t),i?[["safe.directory",i]]:[]),d={cwd:o,env:s},[p,k]=await Promise.all([O(d),b(d)]),T={cwd:p.top,env:s};return{...T,...p,config:new Map(k),originUrl:await U(T,k)}}async function O(o){const t=["--show-toplevel","--git-dir","--git-common-dir","--show-object-format"],i=await(0,$.$Y)(o,["rev-parse","--path-format=absolute",...t]).catch(T=>{throw T instanceof $.XS&&/not a git repository|must be run in a work tree/.test(T.stderr)?new S.yo(`${o.cwd} is not in a git checkout. Run this inside one; in a workflow, put actions/checkout before this step.`):T}),[s="",d="",p="",k]=i.split(`
`);return{top:await(0,h.realpath)(s),gitDirectory:d,commonDirectory:p,format:k==="sha256"?k:"sha1"}}async function b(o){return(await(0,$.xZ)(o,["config","--list","-z"])).map(t=>{const[i="",...s]=t.split(`
`);return[i,s.length===0?"true":s.join(`
`)]})}async function U(o,t){const i=t.filter(([d])=>d==="remote.origin.url").map(([,d])=>d);return i.at(-1)?i.length===1&&!t.some(([d])=>d.endsWith(".insteadof"))?i[0]:(0,$.$Y)(o,["remote","get-url","origin"]):void 0}function K(o,t){return/^(true|yes|on|1)$/i.test(o.config.get(t)??"")}async function _(o){return await(0,$.$Y)(o,["rev-parse","--quiet","--verify","HEAD^{commit}"],{allow:[1]})||void 0}async function P(o){return await(0,$.$Y)(o,["branch","--show-current"])||void 0}async function a(o,t){if(t.length===0)return[];const i={cwd:o.top,env:{...o.env,GIT_LITERAL_PATHSPECS:void 0}},s=(0,$.t)(t.map(p=>`./${p}`));return(await(0,$.xZ)(i,["check-ignore","--no-index","-z","--stdin"],{input:s,allow:[1]})).map(p=>p.slice(2))}}),16451:(function(G,R,f){f.d(R,{$Y:()=>P,BE:()=>K,NV:()=>U,XS:()=>S,gE:()=>b,s0:()=>_,t:()=>o,xZ:()=>a});var m=f(31421),h=f(88711);class S extends h.yo{stderr;constructor(i,s){super(`git ${i[0]} failed: ${s.trim()}`),this.stderr=s}}const $=[["core.hooksPath","/dev/null"],["core.fsmonitor","false"],["core.splitIndex","false"],["core.safecrlf","false"],["gc.auto","0"],["maintenance.auto","false"]],j=/^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|TRACE.*|CURL_VERBOSE)$/,O=/^(INPUT|AI_TASKS)_/;function b(t){const i=Object.entries(t).filter(([d])=>!j.test(d)&&!O.test(d)),s={LC_ALL:"C",GIT_OPTIONAL_LOCKS:"0",GIT_TERMINAL_PROMPT:"0",GIT_LITERAL_PATHSPECS:"1"};return U({...Object.fromEntries(i),...s},$)}function U(t,i){const s=Number(t.GIT_CONFIG_COUNT??0),d={...t,GIT_CONFIG_COUNT:String(s+i.length)};for(const[p,[k,T]]of i.entries())d[`GIT_CONFIG_KEY_${s+p}`]=k,d[`GIT_CONFIG_VALUE_${s+p}`]=T;return d}function K(t,i){const s=(0,m.spawn)("git",i,{...t,detached:process.platform!=="win32"});return s.stdin.on("error",()=>{}),s}function _(t,i,{input:s,allow:d=[]}={}){return new Promise((p,k)=>{const T=K(t,i),N=[],A=[];T.stdout.on("data",g=>N.push(g)),T.stderr.on("data",g=>A.push(g)),T.on("error",g=>k((0,h.up)(g,"ENOENT")?new h.yo("git was not found. Install git 2.38 or later."):g)),T.on("close",g=>{g===0||g!==null&&d.includes(g)?p({stdout:Buffer.concat(N),code:g}):k(new S(i,Buffer.concat(A).toString()))}),T.stdin.end(s)})}async function P(t,i,s){return(await _(t,i,s)).stdout.toString().replace(/\n$/,"")}async function a(t,i,s){return(await _(t,i,s)).stdout.toString().split("\0").slice(0,-1)}function o(t){return t.map(i=>`${i}\0`).join("")}}),69420:(function(G,R,f){f.d(R,{Z6:()=>j,sO:()=>$,zY:()=>O});var m=f(88711);const h="/openai/v1",S=new Map([["openai",{baseUrl:"https://api.openai.com/v1",api:"responses"}],["azure",{defaultPath:h,api:"responses"}],["anthropic",{baseUrl:"https://api.anthropic.com/v1",api:"messages"}],["google",{baseUrl:"https://generativelanguage.googleapis.com/v1beta/openai",api:"chat"}],["openrouter",{baseUrl:"https://openrouter.ai/api/v1",api:"chat"}],["deepseek",{baseUrl:"https://api.deepseek.com/v1",api:"chat"}],["mistral",{baseUrl:"https://api.mistral.ai/v1",api:"chat"}],["groq",{baseUrl:"https://api.groq.com/openai/v1",api:"chat"}],["ollama",{baseUrl:"http://localhost:11434/v1",defaultPath:"/v1",api:"chat"}]]);function $(a,o){const t=typeof o.model=="object"?o.model:{provider:void 0,id:o.model},i=_(t.id)??_(a.model);if(!i)throw P("No model is set. Give one with --model, AI_TASKS_MODEL, the Action's `model` input or `agent.model`.");const s=b(_(a.provider)?.toLowerCase(),_(a.baseUrl)),d=_(t.provider)?.toLowerCase(),p=_(o.baseUrl),k=_(o.apiKey),T=s.provider??(k?void 0:"openai"),A=p||d&&d!==T?b(d,p):s,g=A.baseUrl===s.baseUrl,D={model:i,provider:A.provider??(g?s.provider:void 0),baseUrl:A.baseUrl,api:o.api??(g?a.api??s.api:A.api),tier:o.tier??a.tier,apiKey:k??(g?_(a.apiKey):void 0),headers:Object.fromEntries(Object.entries(o.headers??{}).map(([z,V])=>[z,V.trim()]))};return K(D,g),D}function j(a={}){return Object.entries(a).filter(([o])=>/auth|key|token|secret|passw|cookie|credential|signature/i.test(o)).map(([,o])=>o)}function O(a){return a.replace(/\?.*/,"")}function b(a,o){if(o&&!a){const d=U(o);return{provider:[...S.keys()].find(k=>S.get(k)?.baseUrl===d),baseUrl:d,api:"chat"}}const t=a??"openai",i=S.get(t);if(!i){const d=[...S.keys()].join(", ");throw P(`The provider "${t}" is unknown. Use one of ${d}, or give a base URL and no provider.`)}const s=o??i.baseUrl;if(!s)throw P(`The provider ${t} needs a base URL: your resource's endpoint.`);return{provider:t,baseUrl:U(s,i.defaultPath),api:i.api}}function U(a,o=""){const t=URL.canParse(a)?new URL(a):void 0;if(!t||!/^https?:$/.test(t.protocol))throw P("The model's base URL must be a whole http:// or https:// address, such as http://localhost:8000/v1.");if(t.username||t.password)throw P("The model's base URL holds a user name or password. Give it as the key, or in `agent.headers`.");const i=o===h||t.hostname.endsWith(".azure.com"),s=/\/openai(?:\/deployments\/.*|\/responses\/?|\/?)$/;i&&s.test(t.pathname)&&(t.pathname=t.pathname.replace(s,h),t.searchParams.delete("api-version"));const d=t.pathname.replace(/\/+$/,"").replace(/\/(?:chat\/completions|responses|messages)$/,"");return`${t.origin}${d||o}${t.search}`}function K({provider:a,baseUrl:o,apiKey:t,headers:i},s){if(t&&/[^\x21-\x7e]/.test(t))throw P("The API key is malformed: it holds a line break, a space or a character outside ASCII. Set it again.");for(const[p,k]of Object.entries(i)){if(!/^[\w!#$%&'*+.^`|~-]+$/.test(p))throw P("A name in `agent.headers` is not a valid header name.");if(/[^\t\x20-\x7e]/.test(k))throw P(`The header ${p} is malformed: it holds a line break or a character outside ASCII.`)}if(!(!(a==="azure"||a!=="ollama"&&S.get(a??"")?.baseUrl===o)||t||j(i).length>0))throw P(s?`No API key is set for ${a}. Give one with AI_TASKS_API_KEY or the Action's \`api-key\` input.`:`The task names ${a}, which is not the run's endpoint, so it needs its own key in \`agent.apiKey\`.`)}function _(a){return a?.trim()||void 0}function P(a){return new m.C9(a,!0)}}),33676:(function(G,R,f){f.d(R,{e:()=>$,packageVersion:()=>j});var m=f(73024),h=f(76760),S=f(73136);function $(){let O=(0,h.dirname)((0,S.fileURLToPath)(require("url").pathToFileURL(__filename).href));for(;!(0,m.existsSync)((0,h.join)(O,"action.yml"))&&(0,h.dirname)(O)!==O;)O=(0,h.dirname)(O);return O}function j(){return String(JSON.parse((0,m.readFileSync)((0,h.join)($(),"package.json"),"utf8")).version)}})};
