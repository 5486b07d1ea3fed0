export const id=489,ids=[489,4533,3717],modules={40581:((F,x,c)=>{c.r(x),c.d(x,{init:()=>he});var E=c(73024),p=c(76760),j=c(25796),$=c(33892),M=c(82343),O=c(90538),l=c(88711),k=c(82486),m=c(20351),a=c(79770),i=c(60894),h=c(69420),r=c(82637),u=c(54533);const d="OWNER/ai-tasks-action@v1";async function b(e,t,n,o,s){async function f(v,T,z,te){if(v!==void 0||!s)return te(v??z);for(;;){const ke=await s.ask(T,z);try{return te(ke)}catch(J){if(!(J instanceof l.yo))throw J;s.say(J.message)}}}const w=t.filter(({fits:v})=>v);e.tasks||s?.say(_(w));const g=w.filter(({id:v,needsModel:T})=>!T||v==="proofread"&&e.model),R=[...new Set([...t.map(({id:v})=>v),...n])],I=await f(e.tasks?.join(),"Tasks, by number or name",g.map(({id:v})=>v).join(", "),v=>U(v,w,R)),{baseUrl:y}=e,P=s&&t.some(({id:v,needsModel:T})=>T&&I.includes(v)),L=v=>S(v.toLowerCase()||void 0,y),G=P&&!y?await f(e.provider,"Provider (openai, anthropic, google, openrouter, \u2026)","openai",L):L(e.provider??""),W=P?await f(e.model,"Model id (empty to set it later)","",v=>v||void 0):e.model,B=await f(e.uses,"Where workflows find this Action",await C(o),K);return{tasks:I,provider:G,model:W,baseUrl:y,uses:B}}function _(e){const t=e.map(({id:n,about:o},s)=>[`  ${s+1}`,n,o]);return["These ready-made tasks fit:","",...(0,r.ed)(t,n=>n),""].join(`
`)}function U(e,t,n){const s=e.split(/[\s,]+/).filter(Boolean).map(w=>t[Number(w)-1]?.id??w),f=s.find(w=>!n.includes(w));if(f!==void 0)throw new l.yo(`There is no task "${f}" to set up. ${(0,M.zM)(f,n)}`);if(s.length===0)throw new l.yo(`Name at least one task: ${n.join(", ")}.`);return[...new Set(s)]}function S(e,t){try{return(0,h.H$)({provider:e,baseUrl:t,model:"any",apiKey:"any"},{}),e}catch(n){throw n instanceof l.C9?new l.yo((0,l.bD)(n),{cause:n}):n}}function K(e){if(/^(https?:\/\/[\w.:-]+\/)?[\w.-]+(\/[\w.-]+)+@[\w./-]+$|^\.\/[\w./-]*$/.test(e))return e;throw new l.yo(`${JSON.stringify(e)} is no address of an action. Write owner/repository@ref, or ./path.`)}async function C(e){const t=(0,u.packageTop)();if(!(0,E.existsSync)((0,p.join)(t,".git")))return d;const n=await(0,a.$Y)({cwd:t,env:(0,a.gE)(e)},["config","remote.origin.url"],{allow:[1,128]}),o=/[/@]github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(n)?.[1];return o?`${o}@v1`:d}function A({tasks:e,model:t,provider:n},o){const s=o.filter(({id:y})=>e.includes(y)),f=s.length<e.length||s.some(y=>y.needsModel),w=s.filter(({runsTests:y})=>y).map(({id:y})=>y);return[`${f?"Add":"Before you enable a task that needs a model, add"} ${`the secret AI_TASKS_API_KEY${t?"":" and the variable AI_TASKS_MODEL"}`}.
They go under Settings > Secrets and variables > Actions.${f?n?"":`
For a provider other than OpenAI, also add the variable AI_TASKS_PROVIDER.`:""}`,`Switch on "Allow GitHub Actions to create and approve pull requests".
It is under Settings > Actions > General.`,w.length>0&&`In ai-tasks.yml, install your dependencies where the comment says, for ${w.join(" and ")} to run your tests.`,`Commit and push these files. The tasks then run every night.
To run them now: Actions > ai-tasks > Run workflow.`,`CI does not start by itself on a pull request that the job's token opened.
Approve its runs there, or pass a GitHub App's or a personal token as the input github-token.`].filter(y=>y!==!1)}var N=c(41571);const D=/\.(md|markdown)$/i,X=/\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|scala|exs?|c|cc|cpp|dart)$/i,V=/(^|\/)(tests?|__tests__|specs?)\/|[._-](test|spec)\.\w+$|(^|\/)test_[^/]+$/i,ne=/(^|\/)(node_modules|vendor|third_party|dist|ai-tasks)\//;function se(e){const t=e.filter(s=>!ne.test(s)&&!(0,k.dK)(s)),n=t.filter(s=>X.test(s)),o=n.filter(s=>V.test(s)).length;return{pages:t.filter(s=>D.test(s)).length,sources:n.length-o,tests:o}}function oe({pages:e,sources:t,tests:n}){return`Found ${(0,N.LS)(e,"Markdown file")}, ${(0,N.LS)(t,"source file")} and ${(0,N.LS)(n,"test file")}.`}function re({pages:e,sources:t,tests:n}){const o={fits:e>0,needsModel:!0,runsTests:!1},s={fits:t>0&&n>0,needsModel:!0,runsTests:!0};return[{id:"broken-links",about:"repairs links in Markdown, with no model",...o,fits:!0,needsModel:!1},{id:"proofread",about:"corrects spelling and grammar",...o},{id:"docs-drift",about:"finds docs that the code contradicts",...o,fits:e>0&&t>0},{id:"test-gaps",about:"adds tests for behaviour that has none",...s},{id:"simplify",about:"removes dead and duplicated code",...s}]}function ae(e,t){const[,n,o]=/^([\w.-]+\/[\w.-]+)@(.+)$/.exec(e)??[];return!n||e===d?"":`# yaml-language-server: $schema=https://raw.githubusercontent.com/${n}/${o}/schemas/${t}.json
`}function ie(e,t,n){const o=t.filter(({id:s,fits:f})=>f&&!e.includes(s));return[`${ae(n,"target")}# The tasks that run here. An entry may replace any setting of its task, such as include or maxUnits.`,"tasks:",...e.map(s=>`  ${s}: {}`),...o.map(({id:s,about:f})=>`  # ${s}: {} # ${f}`),""].join(`
`)}function ce(e){const t=e.replace(/[-_.]+/g," ").replace(/^./,n=>n.toUpperCase());return{"task.md":`---
title: ${JSON.stringify(t)}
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
`}}var de=c(38815);const Z="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",Q=e=>(0,de.As)(e,{lineWidth:0,blockQuote:!1}).trim(),H=e=>`\${{ ${e} }}`;function q(e){return/@[0-9a-f]{40}$|^\.\//.test(e)?e:`${e} # zizmor: ignore[unpinned-uses]`}function ue({uses:e,inputs:t}){const n=(s,f)=>t[s]===void 0?H(`vars.${f}`):Q(t[s]),o=t.config===void 0?"":`
          config: ${Q(t.config)}`;return`name: ai-tasks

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
      - uses: ${Z}
        with:
          persist-credentials: false
      # If a task's \`verify\` needs your dependencies, install them here.
      - uses: ${q(e)}
        with:${o}
          tasks: ${H("inputs.tasks")}
          model: ${n("model","AI_TASKS_MODEL")}
          provider: ${n("provider","AI_TASKS_PROVIDER")}
          base-url: ${n("base-url","AI_TASKS_BASE_URL")}
          # A repository secret, since not every plan has environments.
          api-key: ${H("secrets.AI_TASKS_API_KEY")} # zizmor: ignore[secrets-outside-env]
`}function le({uses:e}){return`# Carries out /reject, /dismiss and /redo. It runs no task code, and gets no model key.
name: ai-tasks review

on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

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
      (contains(github.event.comment.body, '/') &&
      contains(github.event.issue.body || github.event.pull_request.body, '<!-- ai-tasks:')))
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency:
      group: ai-tasks-review-${H("github.event.issue.number || github.event.pull_request.number")}
      cancel-in-progress: false
    permissions:
      contents: write # to push the answer to the report branch
      pull-requests: write # to reply
    steps:
      - uses: ${Z}
        with:
          persist-credentials: false
      - uses: ${q(e)}
        with:
          command: respond
`}function Y(e,t,n){(0,E.mkdirSync)((0,p.dirname)((0,p.join)(e,t)),{recursive:!0});try{return(0,E.writeFileSync)((0,p.join)(e,t),n,{flag:"wx"}),{path:t,action:"created"}}catch(o){if((0,l.up)(o,"EEXIST"))return{path:t,action:"kept"};throw o}}function fe(e){const[t,n]=[".gitattributes",`**/${k.P2}/** linguist-generated=true`];if(!(0,E.existsSync)((0,p.join)(e,t)))return Y(e,t,`${n}
`);const o=(0,N.g7)((0,E.readFileSync)((0,p.join)(e,t)),t);if(/^[^#\n]*\.ai-tasks\b.*linguist-generated/m.test(o))return{path:t,action:"kept"};const s=o.includes(`\r
`)?`\r
`:`
`;return(0,E.appendFileSync)((0,p.join)(e,t),`${o===""||o.endsWith(`
`)?"":s}${n}${s}`),{path:t,action:"added to"}}async function he(e,t){const{tasks:n,targets:o=[],model:s,provider:f,baseUrl:w}=e.options,{newTask:g,uses:R}=t,I=await pe(e);for(const T of[...o,...g===void 0?[]:[g]]){const z=/^_/.test(T)?`A name that starts with "_", as ${T} does, is passed over.`:(0,M.X6)(T);if(z)throw new l.yo(z)}if(g!==void 0&&(I.config.tasks.has(g)||Object.hasOwn(i.N,g)))throw new l.yo(`There is a task "${g}" already. Choose another id.`);const y=g===void 0||[n,s,f,w,R].some(Boolean),P=y?await me(e,t,I):void 0,L=[g===void 0?void 0:ye(I,g,y),P].flatMap(T=>T??[]),G=L.flatMap(T=>T.files),B=(await(0,m.rO)(I.checkout,[...G.map(({path:T})=>T),`${k.P2}/task/open.json`])).map(T=>T.startsWith(k.P2)?`${k.P2}/`:T).join(", "),v=B?[`Git ignores what has to be committed: ${B}. Change .gitignore.`]:[];return{ok:!0,problems:[],files:G,next:[...v,...L.flatMap(T=>T.next)]}}async function pe({cwd:e,env:t,options:n}){const o=await(0,m.I8)(e,t),s=n.config?(0,p.resolve)(e,n.config):(0,p.join)(o.top,"ai-tasks"),f=(0,E.existsSync)(s)?await(0,j.k4)(o.top,e,s):{path:s,exists:!1,tasks:new Map,targets:new Map},w=(0,$.nx)(o.top,f.path);if(w===void 0)throw new l.yo(`${s} is outside the repository, so no workflow could read it.`);return{checkout:o,config:f,directory:w}}async function me({options:e,env:t},n,o){const{checkout:s,config:f}=o,w=se(await(0,a.xZ)(s,["ls-files","-z","--cached","--others","--exclude-standard"])),g=re(w),R=n.newTask===void 0?[]:[n.newTask],I=[...f.tasks.keys(),...R];e.tasks||n.dialogue?.say(oe(w));const y=await b({...e,uses:n.uses},g,I,t,n.dialogue),P=[...new Set([...y.tasks,...f.targets.size===0?I:R])],L=await ge(o,P),G=fe(s.top),W=we(o,y),B=p.posix.join(o.directory,"targets",`${e.targets?.[0]??"repository"}.yml`),v=L??{files:[Y(s.top,B,ie(P,g,y.uses))],next:[]};return{files:[...W.files,...v.files,G],next:[...v.next,...W.next,...A({...y,tasks:P},g)]}}function we({checkout:{top:e},directory:t},{uses:n,model:o,provider:s,baseUrl:f}){const g={uses:n,inputs:{config:t==="ai-tasks"?void 0:t||".",model:o,provider:s,"base-url":f}},R=(L,G)=>{const W=`.github/workflows/${L}.yaml`;return Y(e,(0,E.existsSync)((0,p.join)(e,W))?W:`.github/workflows/${L}.yml`,G)},I=R("ai-tasks",ue(g)),y=[I,R("ai-tasks-review",le(g))],P=[];return I.action==="kept"&&(o||s||f)&&P.push(`${I.path} was there, so it lacks what you chose now. Edit it, or delete it and run this again.`),n===d&&y.some(({action:L})=>L==="created")&&P.push("In the workflows, replace OWNER with the owner of the ai-tasks-action repository."),{files:y,next:P}}async function ge({checkout:{top:e},config:t},n){const o=await Promise.all([...t.targets].map(([w,g])=>(0,O.K)(e,w,g))),s=o[0]?.origin.file;if(s===void 0)return;const f=n.filter(w=>!o.some(({entries:g})=>g.has(w)));return{files:[{path:s,action:"kept"}],next:f.length>0?[ee(s,f)]:[]}}function ee(e,t){return`To have ${t.join(" and ")} run every night, add to the tasks in ${e}:
${t.map(n=>`  ${n}: {}`).join(`
`)}`}function ye({checkout:{top:e},config:t,directory:n},o,s){const f=p.posix.join(n,"tasks",o),w=Object.entries(ce(o)).map(([y,P])=>Y(e,`${f}/${y}`,P)),[g]=[...t.targets.values()].flat(),R=`--task ${o}${n==="ai-tasks"?"":` --config ${n||"."}`}`,I=[`The task reports vague link text for now. Make it yours in ${f}/task.md, and its case too.`,`Measure it, with AI_TASKS_MODEL and AI_TASKS_API_KEY set: ai-tasks test ${R}`,`Try it on the repository: ai-tasks ${R} --max-units 5`];return!s&&g?I.push(ee((0,$.SP)(e,g),[o])):!s&&!t.exists&&I.push("Only your own tasks run now. To add broken-links and the workflows: ai-tasks init"),{files:w,next:I}}}),54533:((F,x,c)=>{c.r(x),c.d(x,{packageTop:()=>$,packageVersion:()=>M});var E=c(73024),p=c(76760),j=c(73136);function $(){let O=(0,p.dirname)((0,j.fileURLToPath)(import.meta.url));for(;!(0,E.existsSync)((0,p.join)(O,"action.yml"))&&(0,p.dirname)(O)!==O;)O=(0,p.dirname)(O);return O}function M(){return String(JSON.parse((0,E.readFileSync)((0,p.join)($(),"package.json"),"utf8")).version)}}),63717:((F,x,c)=>{c.d(x,{EF:()=>$,JF:()=>j,b6:()=>O,m5:()=>p,mh:()=>M});var E=c(41571);function p(l,k){const[m="",...a]=(0,E.ap)(k).split(" ");if(m==="")return[];const i=[],h=/\s+/y;for(let r=l.indexOf(m);r>=0;r=l.indexOf(m,r+1)){let u=r+m.length;a.every(b=>(h.lastIndex=u,!h.test(l)||!l.startsWith(b,h.lastIndex)?!1:(u=h.lastIndex+b.length,!0)))&&i.push({start:r,end:u})}return i}function j(l,k){const m=p(l,k??"");return m.length===1?m[0]:void 0}function $(l,k){return l.start<k.end&&k.start<l.end}function M(l,k){let m=1;for(let a=l.indexOf(`
`);a>=0&&a<k;a=l.indexOf(`
`,a+1))m++;return m}function O(l){const k=new Set,m=a=>typeof a=="string"?[a]:typeof a!="object"||a===null||ArrayBuffer.isView(a)||k.has(a)?[]:(k.add(a),Object.values(a).flatMap(m));return m(l).join("\0")}}),20351:((F,x,c)=>{c.d(x,{I8:()=>M,Mp:()=>O,Qo:()=>l,eR:()=>k,rO:()=>m});var E=c(73024),p=c(51455),j=c(88711),$=c(79770);async function M(a,i){if(!(0,E.existsSync)(a))throw new j.yo(`${a} does not exist.`);const h=i.GITHUB_ACTIONS==="true"?i.GITHUB_WORKSPACE:void 0,r=(0,$.NV)((0,$.gE)(i),h?[["safe.directory",h]]:[]),u={cwd:a,env:r},d=["--show-toplevel","--git-dir","--git-common-dir","--show-object-format"],[b,_]=await Promise.all([(0,$.$Y)(u,["rev-parse","--path-format=absolute",...d]).catch(D=>{throw!(D instanceof $.XS)||!/not a git repository|must be run in a work tree/.test(D.stderr)?D:new j.yo(`${a} is not in a git checkout. Run this inside one; in a workflow, put actions/checkout before this step.`)}),(0,$.xZ)(u,["config","--list","-z"])]),[U="",S="",K="",C]=b.split(`
`),A=await(0,p.realpath)(U),N=new Map(_.map(D=>{const[X="",...V]=D.split(`
`);return[X,V.length===0?"true":V.join(`
`)]}));return{cwd:A,env:r,top:A,gitDirectory:S,commonDirectory:K,format:C==="sha256"?C:"sha1",config:N}}function O(a,i){return/^(true|yes|on|1)$/i.test(a.config.get(i)??"")}async function l(a){return await(0,$.$Y)(a,["rev-parse","--quiet","--verify","HEAD^{commit}"],{allow:[1]})||void 0}async function k(a){return await(0,$.$Y)(a,["branch","--show-current"])||void 0}async function m(a,i){if(i.length===0)return[];const h={cwd:a.top,env:{...a.env,GIT_LITERAL_PATHSPECS:void 0}},r=i.map(d=>`./${d}\0`).join("");return(await(0,$.xZ)(h,["check-ignore","--no-index","-z","--stdin"],{input:r,allow:[1]})).map(d=>d.slice(2))}}),79770:((F,x,c)=>{c.d(x,{$Y:()=>a,BE:()=>k,NV:()=>l,XS:()=>j,gE:()=>O,s0:()=>m,t:()=>h,xZ:()=>i});var E=c(31421),p=c(88711);class j extends p.yo{stderr;constructor(u,d){super(`git ${u[0]} failed: ${d.trim()}`),this.stderr=d}}const $=[["core.hooksPath","/dev/null"],["core.fsmonitor","false"],["core.splitIndex","false"],["core.safecrlf","false"],["gc.auto","0"],["maintenance.auto","false"]],M=/^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|TRACE.*|CURL_VERBOSE)$/;function O(r){const u=Object.entries(r).filter(([b])=>!M.test(b)&&!/^(INPUT|AI_TASKS)_/.test(b)),d={LC_ALL:"C",GIT_OPTIONAL_LOCKS:"0",GIT_TERMINAL_PROMPT:"0",GIT_LITERAL_PATHSPECS:"1"};return l({...Object.fromEntries(u),...d},$)}function l(r,u){const d=Number(r.GIT_CONFIG_COUNT??0),b={...r,GIT_CONFIG_COUNT:String(d+u.length)};for(const[_,[U,S]]of u.entries())b[`GIT_CONFIG_KEY_${d+_}`]=U,b[`GIT_CONFIG_VALUE_${d+_}`]=S;return b}function k(r,u){const d=(0,E.spawn)("git",u,{...r,detached:process.platform!=="win32"});return d.stdin.on("error",()=>{}),d}function m(r,u,{input:d,allow:b=[]}={}){return new Promise((_,U)=>{const S=k(r,u),K=[],C=[];S.stdout.on("data",A=>K.push(A)),S.stderr.on("data",A=>C.push(A)),S.on("error",A=>U((0,p.up)(A,"ENOENT")?new p.yo("git was not found. Install git 2.38 or later."):A)),S.on("close",A=>{A===0||A!==null&&b.includes(A)?_({stdout:Buffer.concat(K),code:A}):U(new j(u,Buffer.concat(C).toString()))}),S.stdin.end(d)})}async function a(r,u,d){return(await m(r,u,d)).stdout.toString().replace(/\n$/,"")}async function i(r,u,d){return(await m(r,u,d)).stdout.toString().split("\0").slice(0,-1)}function h(r){return r.map(u=>`${u}\0`).join("")}}),69420:((F,x,c)=>{c.d(x,{H$:()=>j,Vb:()=>M,Z6:()=>$});var E=c(88711);const p=new Map([["openai",{baseUrl:"https://api.openai.com/v1",api:"responses"}],["azure",{api:"responses"}],["anthropic",{baseUrl:"https://api.anthropic.com/v1",api:"chat"}],["google",{baseUrl:"https://generativelanguage.googleapis.com/v1beta/openai",api:"chat"}],["openrouter",{baseUrl:"https://openrouter.ai/api/v1",api:"chat"}],["deepseek",{baseUrl:"https://api.deepseek.com/v1",api:"chat"}],["mistral",{baseUrl:"https://api.mistral.ai/v1",api:"chat"}],["groq",{baseUrl:"https://api.groq.com/openai/v1",api:"chat"}],["ollama",{baseUrl:"http://localhost:11434/v1",api:"chat"}]]);function j(i,h){const r=typeof h.model=="object"?h.model:{provider:void 0,id:h.model},u=m(r.id)??m(i.model);if(!u)throw a("No model is set. Give one with --model, AI_TASKS_MODEL, the Action's `model` input or `agent.model`.");const d=O(m(i.provider)?.toLowerCase(),m(i.baseUrl)),b=m(r.provider)?.toLowerCase(),_=m(h.baseUrl),U=m(h.apiKey),S=d.provider??(U?void 0:"openai"),K=!_&&(!b||b===S)?d:O(b,_),C=K.baseUrl===d.baseUrl,A={model:u,provider:K.provider??(C?d.provider:void 0),baseUrl:K.baseUrl,api:h.api??(C?i.api??d.api:K.api),apiKey:U??(C?m(i.apiKey):void 0),headers:Object.fromEntries(Object.entries(h.headers??{}).map(([N,D])=>[N,D.trim()]))};return k(A,C),A}function $(i={}){return Object.entries(i).filter(([h])=>/auth|key|token|secret|passw|cookie|credential|signature/i.test(h)).map(([,h])=>h)}function M(i){return i.replace(/\?.*/,"")}function O(i,h){if(h&&!i){const _=l(h);return{provider:[...p].find(([,S])=>S.baseUrl===_)?.[0],baseUrl:_,api:"chat"}}const r=i??"openai",u=p.get(r);if(!u){const _=[...p.keys()].join(", ");throw a(`The provider "${r}" is unknown. Use one of ${_}, or give a base URL and no provider.`)}const d=h??u.baseUrl;if(!d)throw a(`The provider ${r} needs a base URL: your resource's endpoint.`);return{provider:r,baseUrl:l(d,r==="azure"?"/openai/v1":r==="ollama"?"/v1":""),api:u.api}}function l(i,h=""){const r=URL.canParse(i)?new URL(i):void 0;if(!r||!/^https?:$/.test(r.protocol))throw a("The model's base URL must be a whole http:// or https:// address, such as http://localhost:8000/v1.");if(r.username||r.password)throw a("The model's base URL holds a user name or password. Give it as the key, or in `agent.headers`.");const u=r.pathname.replace(/\/+$/,"").replace(/\/(?:chat\/completions|responses)$/,"");return`${r.origin}${u||h}${r.search}`}function k({provider:i,baseUrl:h,apiKey:r,headers:u},d){if(r&&/[^\x21-\x7e]/.test(r))throw a("The API key is malformed: it holds a line break, a space or a character outside ASCII. Set it again.");for(const[_,U]of Object.entries(u)){if(!/^[\w!#$%&'*+.^`|~-]+$/.test(_))throw a("A name in `agent.headers` is not a valid header name.");if(/[^\t\x20-\x7e]/.test(U))throw a(`The header ${_} is malformed: it holds a line break or a character outside ASCII.`)}if(!(!(i==="azure"||i!=="ollama"&&p.get(i??"")?.baseUrl===h)||r||$(u).length>0))throw a(d?`No API key is set for ${i}. Give one with AI_TASKS_API_KEY or the Action's \`api-key\` input.`:`The task names ${i}, which is not the run's endpoint, so it needs its own key in \`agent.apiKey\`.`)}function m(i){return i?.trim()||void 0}function a(i){return new E.C9(i,!0)}})};
