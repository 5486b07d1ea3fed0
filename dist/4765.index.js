export const id=4765,ids=[4765,3676,9994],modules={62598:((G,j,l)=>{l.d(j,{init:()=>me});var b=l(73024),m=l(76760),P=l(8230),$=l(84893),M=l(95201),O=l(39101),h=l(88711),_=l(82486),g=l(20351),f=l(16451),p=l(60894),r=l(69420),i=l(46627),a=l(33676);const c="OWNER/ai-tasks-action@v1";async function d(e,t,n,o,s){async function u(E,W,te,ne){if(E!==void 0||!s)return ne(E??te);for(;;){const $e=await s.ask(W,te);try{return ne($e)}catch(H){if(!(H instanceof h.yo))throw H;s.say(H.message)}}}const y=t.filter(({fits:E})=>E);e.tasks||s?.say(k(y));const v=y.filter(({id:E,needsModel:W})=>!W||E==="proofread"&&e.model),x=[...new Set([...t.map(({id:E})=>E),...n])],A=await u(e.tasks?.join(),"Tasks, by number or name",v.map(({id:E})=>E).join(", "),E=>I(E,y,x)),{baseUrl:w}=e,S=s&&t.some(({id:E,needsModel:W})=>W&&A.includes(E)),U=E=>C(E.toLowerCase()||void 0,w),D=S&&!w?await u(e.provider,"Provider (openai, anthropic, google, openrouter, \u2026)","openai",U):U(e.provider??""),R=S?await u(e.model,"Model id (empty to set it later)","",E=>E||void 0):e.model,Y=await u(e.uses,"Where workflows find this Action",await K(o),L);return{tasks:A,provider:D,model:R,baseUrl:w,uses:Y}}function k(e){const t=e.map(({id:n,about:o},s)=>[`  ${s+1}`,n,o]);return["These ready-made tasks fit:","",...(0,i.ed)(t,n=>n),""].join(`
`)}function I(e,t,n){const s=e.split(/[\s,]+/).filter(Boolean).map(y=>t[Number(y)-1]?.id??y),u=s.find(y=>!n.includes(y));if(u!==void 0)throw new h.yo(`There is no task "${u}" to set up. ${(0,P.DW)(u,n)}`);if(s.length===0)throw new h.yo(`Name at least one task: ${n.join(", ")}.`);return[...new Set(s)]}function C(e,t){try{return(0,r.sO)({provider:e,baseUrl:t,model:"any",apiKey:"any"},{}),e}catch(n){throw n instanceof h.C9?new h.yo((0,h.bD)(n),{cause:n}):n}}function L(e){if(/^(https?:\/\/[\w.:-]+\/)?[\w.-]+(\/[\w.-]+)+@[\w./-]+$|^\.\/[\w./-]*$/.test(e))return e;throw new h.yo(`${JSON.stringify(e)} is no address of an action. Write owner/repository@ref, or ./path.`)}async function K(e){const t=(0,a.e)();if(!(0,b.existsSync)((0,m.join)(t,".git")))return c;const n=await(0,f.$Y)({cwd:t,env:(0,f.gE)(e)},["config","remote.origin.url"],{allow:[1,128]}),o=/[/@]github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(n)?.[1];return o?`${o}@v1`:c}function N({tasks:e,model:t,provider:n},o){const s=o.filter(({id:w})=>e.includes(w)),u=s.length<e.length||s.some(w=>w.needsModel),y=s.filter(({runsTests:w})=>w).map(({id:w})=>w);return[`${u?"Add":"Before you enable a task that needs a model, add"} ${`the secret AI_TASKS_API_KEY${t?"":" and the variable AI_TASKS_MODEL"}`}.
They go under Settings > Secrets and variables > Actions.${u?n?"":`
For a provider other than OpenAI, also add the variable AI_TASKS_PROVIDER.`:""}`,`Switch on "Allow GitHub Actions to create and approve pull requests".
It is under Settings > Actions > General.`,y.length>0&&`In ai-tasks.yml, install your dependencies where the comment says, for ${y.join(" and ")} to run your tests.`,`Commit and push these files. The tasks then run every night.
To run them now: Actions > ai-tasks > Run workflow.`,`CI does not start by itself on a pull request that the job's token opened.
Approve its runs there, or pass a GitHub App's or a personal token as the input github-token.`].filter(w=>w!==!1)}var T=l(41571);const V=/\.(md|markdown)$/i,z=/\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|scala|exs?|c|cc|cpp|dart)$/i,se=/(^|\/)(tests?|__tests__|specs?)\/|[._-](test|spec)\.\w+$|(^|\/)test_[^/]+$/i,oe=/(^|\/)(node_modules|vendor|third_party|dist|ai-tasks)\//;function re(e){const t=e.filter(s=>!oe.test(s)&&!(0,_.dK)(s)),n=t.filter(s=>z.test(s)),o=n.filter(s=>se.test(s)).length;return{pages:t.filter(s=>V.test(s)).length,sources:n.length-o,tests:o}}function ie({pages:e,sources:t,tests:n}){return`Found ${(0,T.LS)(e,"Markdown file")}, ${(0,T.LS)(t,"source file")} and ${(0,T.LS)(n,"test file")}.`}function ae({pages:e,sources:t,tests:n}){const o={fits:e>0,needsModel:!0,runsTests:!1},s={fits:t>0&&n>0,needsModel:!0,runsTests:!0};return[{id:"broken-links",about:"repairs links in Markdown, with no model",...o,fits:!0,needsModel:!1},{id:"proofread",about:"corrects spelling and grammar",...o},{id:"docs-drift",about:"finds docs that the code contradicts",...o,fits:e>0&&t>0},{id:"test-gaps",about:"adds tests for behaviour that has none",...s},{id:"simplify",about:"removes dead and duplicated code",...s}]}function ce(e,t){const[,n,o]=/^([\w.-]+\/[\w.-]+)@(.+)$/.exec(e)??[];return!n||e===c?"":`# yaml-language-server: $schema=https://raw.githubusercontent.com/${n}/${o}/schemas/${t}.json
`}function de(e,t,n){const o=t.filter(({id:s,fits:u})=>u&&!e.includes(s));return[`${ce(n,"target")}# The tasks that run here. An entry may replace any setting of its task, such as include or maxUnits.`,"tasks:",...e.map(s=>`  ${s}: {}`),...o.map(({id:s,about:u})=>`  # ${s}: {} # ${u}`),""].join(`
`)}function ue(e){const t=e.replace(/[-_.]+/g," ").replace(/^./,n=>n.toUpperCase());return{"task.md":`---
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
`}}var le=l(38815);const X="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",J=e=>(0,le.As)(e,{lineWidth:0,blockQuote:!1}).trim(),B=e=>`\${{ ${e} }}`;function Z(e){return/@[0-9a-f]{40}$|^\.\//.test(e)?e:`${e} # zizmor: ignore[unpinned-uses]`}function fe({uses:e,inputs:t}){const n=(s,u)=>t[s]===void 0?B(`vars.${u}`):J(t[s]),o=t.config===void 0?"":`
          config: ${J(t.config)}`;return`name: ai-tasks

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
      - uses: ${X}
        with:
          persist-credentials: false
      # If a task's \`verify\` needs your dependencies, install them here.
      - uses: ${Z(e)}
        with:${o}
          tasks: ${B("inputs.tasks")}
          model: ${n("model","AI_TASKS_MODEL")}
          provider: ${n("provider","AI_TASKS_PROVIDER")}
          base-url: ${n("base-url","AI_TASKS_BASE_URL")}
          # A repository secret, since not every plan has environments.
          api-key: ${B("secrets.AI_TASKS_API_KEY")} # zizmor: ignore[secrets-outside-env]
`}function he({uses:e}){return`# Carries out /reject, /dismiss and /redo. It runs no task code, and gets no model key.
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
      group: ai-tasks-review-${B("github.event.issue.number || github.event.pull_request.number")}
      cancel-in-progress: false
    permissions:
      contents: write # to push the answer to the report branch
      pull-requests: write # to reply
    steps:
      - uses: ${X}
        with:
          persist-credentials: false
      - uses: ${Z(e)}
        with:
          command: respond
`}function F(e,t,n){(0,b.mkdirSync)((0,m.dirname)((0,m.join)(e,t)),{recursive:!0});try{return(0,b.writeFileSync)((0,m.join)(e,t),n,{flag:"wx"}),{path:t,action:"created"}}catch(o){if((0,h.up)(o,"EEXIST"))return{path:t,action:"kept"};throw o}}function pe(e){const t=".gitattributes",n=`**/${_.P2}/** linguist-generated=true`;if(!(0,b.existsSync)((0,m.join)(e,t)))return F(e,t,`${n}
`);const o=(0,T.g7)((0,b.readFileSync)((0,m.join)(e,t)),t);if(/^[^#\n]*\.ai-tasks\b.*linguist-generated/m.test(o))return{path:t,action:"kept"};const s=o.includes(`\r
`)?`\r
`:`
`,u=o===""||o.endsWith(`
`)?"":s;return(0,b.appendFileSync)((0,m.join)(e,t),`${u}${n}${s}`),{path:t,action:"added to"}}async function me(e,t){const{tasks:n,targets:o=[],model:s,provider:u,baseUrl:y}=e.options,{newTask:v,uses:x}=t,A=await we(e);for(const R of o)Q(R);if(v!==void 0&&(Q(v),A.config.tasks.has(v)||Object.hasOwn(p.N,v)))throw new h.yo(`There is a task "${v}" already. Choose another id.`);const w=v===void 0||[n,s,u,y,x].some(Boolean),S=[];w&&S.push(await ye(e,t,A)),v!==void 0&&S.unshift(_e(A,v,w));const U=S.flatMap(R=>R.files),D=[...await ge(A.checkout,U),...S.flatMap(R=>R.next)];return{ok:!0,problems:[],files:U,next:D}}function Q(e){if(e.startsWith("_"))throw new h.yo(`A name that starts with "_", as ${e} does, is passed over.`);const t=(0,P.X6)(e);if(t)throw new h.yo(t)}async function ge(e,t){const n=`${_.P2}/task/open.json`,o=await(0,g.rO)(e,[...t.map(({path:u})=>u),n]);return o.length===0?[]:[`Git ignores what has to be committed: ${o.map(u=>u.startsWith(_.P2)?`${_.P2}/`:u).join(", ")}. Change .gitignore.`]}async function we({cwd:e,env:t,options:n}){const o=await(0,g.I8)(e,t),s=n.config?(0,m.resolve)(e,n.config):(0,m.join)(o.top,"ai-tasks"),u=(0,b.existsSync)(s)?await(0,$.j)(o.top,e,s):{path:s,exists:!1,tasks:new Map,targets:new Map},y=(0,O.nx)(o.top,u.path);if(y===void 0)throw new h.yo(`${s} is outside the repository, so no workflow could read it.`);return{checkout:o,config:u,directory:y}}async function ye({options:e,env:t},n,o){const{checkout:s,config:u}=o,y=re(await(0,f.xZ)(s,["ls-files","-z","--cached","--others","--exclude-standard"])),v=ae(y),x=n.newTask===void 0?[]:[n.newTask],A=[...u.tasks.keys(),...x];e.tasks||n.user?.say(ie(y));const w=await d({...e,uses:n.uses},v,A,t,n.user),S=[...new Set([...w.tasks,...u.targets.size===0?A:x])],U=await ve(o,S),D=pe(s.top),R=ke(o,w),Y=m.posix.join(o.directory,"targets",`${e.targets?.[0]??"repository"}.yml`),E=U??{files:[F(s.top,Y,de(S,v,w.uses))],next:[]};return{files:[...R.files,...E.files,D],next:[...E.next,...R.next,...N({...w,tasks:S},v)]}}function q(e){return e==="ai-tasks"?void 0:e||"."}function ke({checkout:{top:e},directory:t},{uses:n,model:o,provider:s,baseUrl:u}){const y=q(t),v={uses:n,inputs:{config:y,model:o,provider:s,"base-url":u}},x=(U,D)=>{const R=`.github/workflows/${U}.yaml`;return F(e,(0,b.existsSync)((0,m.join)(e,R))?R:`.github/workflows/${U}.yml`,D)},A=x("ai-tasks",fe(v)),w=[A,x("ai-tasks-review",he(v))],S=[];return A.action==="kept"&&(o||s||u)&&S.push(`${A.path} was there, so it lacks what you chose now. Edit it, or delete it and run this again.`),n===c&&w.some(({action:U})=>U==="created")&&S.push("In the workflows, replace OWNER with the owner of the ai-tasks-action repository."),{files:w,next:S}}async function ve({checkout:{top:e},config:t},n){const o=await Promise.all([...t.targets].map(([y,v])=>(0,M.K)(e,y,v))),s=o[0]?.origin.file;if(s===void 0)return;const u=n.filter(y=>!o.some(({entries:v})=>v.has(y)));return{files:[{path:s,action:"kept"}],next:u.length>0?[ee(s,u)]:[]}}function ee(e,t){const n=t.map(o=>`  ${o}: {}`).join(`
`);return`To have ${t.join(" and ")} run every night, add to the tasks in ${e}:
${n}`}function _e({checkout:{top:e},config:t,directory:n},o,s){const u=m.posix.join(n,"tasks",o),y=Object.entries(ue(o)).map(([S,U])=>F(e,`${u}/${S}`,U)),[v]=[...t.targets.values()].flat(),x=q(n),A=x===void 0?`--task ${o}`:`--task ${o} --config ${x}`,w=[`The task reports vague link text for now. Make it yours in ${u}/task.md, and its case too.`,`Measure it, with AI_TASKS_MODEL and AI_TASKS_API_KEY set: ai-tasks test ${A}`,`Try it on the repository: ai-tasks ${A} --max-units 5`];return!s&&v?w.push(ee((0,O.SP)(e,v),[o])):!s&&!t.exists&&w.push("Only your own tasks run now. To add broken-links and the workflows: ai-tasks init"),{files:y,next:w}}}),39994:((G,j,l)=>{l.d(j,{EF:()=>$,JF:()=>P,b6:()=>O,m5:()=>m,mh:()=>M});var b=l(41571);function m(h,_){const[g="",...f]=(0,b.ap)(_).split(" ");if(g==="")return[];const p=[],r=/\s+/y;for(let i=h.indexOf(g);i>=0;i=h.indexOf(g,i+1)){let a=i+g.length;f.every(d=>(r.lastIndex=a,!r.test(h)||!h.startsWith(d,r.lastIndex)?!1:(a=r.lastIndex+d.length,!0)))&&p.push({start:i,end:a})}return p}function P(h,_){const g=m(h,_??"");return g.length===1?g[0]:void 0}function $(h,_){return h.start<_.end&&_.start<h.end}function M(h,_){let g=1;for(let f=h.indexOf(`
`);f>=0&&f<_;f=h.indexOf(`
`,f+1))g++;return g}function O(h){const _=new Set,g=f=>typeof f=="string"?[f]:typeof f!="object"||f===null||ArrayBuffer.isView(f)||_.has(f)?[]:(_.add(f),Object.values(f).flatMap(g));return g(h).join("\0")}}),20351:((G,j,l)=>{l.d(j,{I8:()=>M,Mp:()=>_,Qo:()=>g,eR:()=>f,rO:()=>p});var b=l(73024),m=l(51455),P=l(88711),$=l(16451);async function M(r,i){if(!(0,b.existsSync)(r))throw new P.yo(`${r} does not exist.`);const a=i.GITHUB_ACTIONS==="true"?i.GITHUB_WORKSPACE:void 0,c=(0,$.NV)((0,$.gE)(i),a?[["safe.directory",a]]:[]),d={cwd:r,env:c},[k,I]=await Promise.all([O(d),h(d)]);return{cwd:k.top,env:c,...k,config:I}}async function O(r){const i=["--show-toplevel","--git-dir","--git-common-dir","--show-object-format"],a=await(0,$.$Y)(r,["rev-parse","--path-format=absolute",...i]).catch(C=>{throw C instanceof $.XS&&/not a git repository|must be run in a work tree/.test(C.stderr)?new P.yo(`${r.cwd} is not in a git checkout. Run this inside one; in a workflow, put actions/checkout before this step.`):C}),[c="",d="",k="",I]=a.split(`
`);return{top:await(0,m.realpath)(c),gitDirectory:d,commonDirectory:k,format:I==="sha256"?I:"sha1"}}async function h(r){const i=new Map;for(const a of await(0,$.xZ)(r,["config","--list","-z"])){const[c="",...d]=a.split(`
`);i.set(c,d.length===0?"true":d.join(`
`))}return i}function _(r,i){return/^(true|yes|on|1)$/i.test(r.config.get(i)??"")}async function g(r){return await(0,$.$Y)(r,["rev-parse","--quiet","--verify","HEAD^{commit}"],{allow:[1]})||void 0}async function f(r){return await(0,$.$Y)(r,["branch","--show-current"])||void 0}async function p(r,i){if(i.length===0)return[];const a={cwd:r.top,env:{...r.env,GIT_LITERAL_PATHSPECS:void 0}},c=(0,$.t)(i.map(k=>`./${k}`));return(await(0,$.xZ)(a,["check-ignore","--no-index","-z","--stdin"],{input:c,allow:[1]})).map(k=>k.slice(2))}}),16451:((G,j,l)=>{l.d(j,{$Y:()=>p,BE:()=>g,NV:()=>_,XS:()=>P,gE:()=>h,s0:()=>f,t:()=>i,xZ:()=>r});var b=l(31421),m=l(88711);class P extends m.yo{stderr;constructor(c,d){super(`git ${c[0]} failed: ${d.trim()}`),this.stderr=d}}const $=[["core.hooksPath","/dev/null"],["core.fsmonitor","false"],["core.splitIndex","false"],["core.safecrlf","false"],["gc.auto","0"],["maintenance.auto","false"]],M=/^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|TRACE.*|CURL_VERBOSE)$/,O=/^(INPUT|AI_TASKS)_/;function h(a){const c=Object.entries(a).filter(([k])=>!M.test(k)&&!O.test(k)),d={LC_ALL:"C",GIT_OPTIONAL_LOCKS:"0",GIT_TERMINAL_PROMPT:"0",GIT_LITERAL_PATHSPECS:"1"};return _({...Object.fromEntries(c),...d},$)}function _(a,c){const d=Number(a.GIT_CONFIG_COUNT??0),k={...a,GIT_CONFIG_COUNT:String(d+c.length)};for(const[I,[C,L]]of c.entries())k[`GIT_CONFIG_KEY_${d+I}`]=C,k[`GIT_CONFIG_VALUE_${d+I}`]=L;return k}function g(a,c){const d=(0,b.spawn)("git",c,{...a,detached:process.platform!=="win32"});return d.stdin.on("error",()=>{}),d}function f(a,c,{input:d,allow:k=[]}={}){return new Promise((I,C)=>{const L=g(a,c),K=[],N=[];L.stdout.on("data",T=>K.push(T)),L.stderr.on("data",T=>N.push(T)),L.on("error",T=>C((0,m.up)(T,"ENOENT")?new m.yo("git was not found. Install git 2.38 or later."):T)),L.on("close",T=>{T===0||T!==null&&k.includes(T)?I({stdout:Buffer.concat(K),code:T}):C(new P(c,Buffer.concat(N).toString()))}),L.stdin.end(d)})}async function p(a,c,d){return(await f(a,c,d)).stdout.toString().replace(/\n$/,"")}async function r(a,c,d){return(await f(a,c,d)).stdout.toString().split("\0").slice(0,-1)}function i(a){return a.map(c=>`${c}\0`).join("")}}),69420:((G,j,l)=>{l.d(j,{Z6:()=>$,sO:()=>P,zY:()=>M});var b=l(88711);const m=new Map([["openai",{baseUrl:"https://api.openai.com/v1",api:"responses"}],["azure",{defaultPath:"/openai/v1",api:"responses"}],["anthropic",{baseUrl:"https://api.anthropic.com/v1",api:"chat"}],["google",{baseUrl:"https://generativelanguage.googleapis.com/v1beta/openai",api:"chat"}],["openrouter",{baseUrl:"https://openrouter.ai/api/v1",api:"chat"}],["deepseek",{baseUrl:"https://api.deepseek.com/v1",api:"chat"}],["mistral",{baseUrl:"https://api.mistral.ai/v1",api:"chat"}],["groq",{baseUrl:"https://api.groq.com/openai/v1",api:"chat"}],["ollama",{baseUrl:"http://localhost:11434/v1",defaultPath:"/v1",api:"chat"}]]);function P(p,r){const i=typeof r.model=="object"?r.model:{provider:void 0,id:r.model},a=g(i.id)??g(p.model);if(!a)throw f("No model is set. Give one with --model, AI_TASKS_MODEL, the Action's `model` input or `agent.model`.");const c=O(g(p.provider)?.toLowerCase(),g(p.baseUrl)),d=g(i.provider)?.toLowerCase(),k=g(r.baseUrl),I=g(r.apiKey),C=c.provider??(I?void 0:"openai"),K=k||d&&d!==C?O(d,k):c,N=K.baseUrl===c.baseUrl,T={model:a,provider:K.provider??(N?c.provider:void 0),baseUrl:K.baseUrl,api:r.api??(N?p.api??c.api:K.api),apiKey:I??(N?g(p.apiKey):void 0),headers:Object.fromEntries(Object.entries(r.headers??{}).map(([V,z])=>[V,z.trim()]))};return _(T,N),T}function $(p={}){return Object.entries(p).filter(([r])=>/auth|key|token|secret|passw|cookie|credential|signature/i.test(r)).map(([,r])=>r)}function M(p){return p.replace(/\?.*/,"")}function O(p,r){if(r&&!p){const d=h(r);return{provider:[...m.keys()].find(I=>m.get(I)?.baseUrl===d),baseUrl:d,api:"chat"}}const i=p??"openai",a=m.get(i);if(!a){const d=[...m.keys()].join(", ");throw f(`The provider "${i}" is unknown. Use one of ${d}, or give a base URL and no provider.`)}const c=r??a.baseUrl;if(!c)throw f(`The provider ${i} needs a base URL: your resource's endpoint.`);return{provider:i,baseUrl:h(c,a.defaultPath),api:a.api}}function h(p,r=""){const i=URL.canParse(p)?new URL(p):void 0;if(!i||!/^https?:$/.test(i.protocol))throw f("The model's base URL must be a whole http:// or https:// address, such as http://localhost:8000/v1.");if(i.username||i.password)throw f("The model's base URL holds a user name or password. Give it as the key, or in `agent.headers`.");const a=i.pathname.replace(/\/+$/,"").replace(/\/(?:chat\/completions|responses)$/,"");return`${i.origin}${a||r}${i.search}`}function _({provider:p,baseUrl:r,apiKey:i,headers:a},c){if(i&&/[^\x21-\x7e]/.test(i))throw f("The API key is malformed: it holds a line break, a space or a character outside ASCII. Set it again.");for(const[k,I]of Object.entries(a)){if(!/^[\w!#$%&'*+.^`|~-]+$/.test(k))throw f("A name in `agent.headers` is not a valid header name.");if(/[^\t\x20-\x7e]/.test(I))throw f(`The header ${k} is malformed: it holds a line break or a character outside ASCII.`)}if(!(!(p==="azure"||p!=="ollama"&&m.get(p??"")?.baseUrl===r)||i||$(a).length>0))throw f(c?`No API key is set for ${p}. Give one with AI_TASKS_API_KEY or the Action's \`api-key\` input.`:`The task names ${p}, which is not the run's endpoint, so it needs its own key in \`agent.apiKey\`.`)}function g(p){return p?.trim()||void 0}function f(p){return new b.C9(p,!0)}}),33676:((G,j,l)=>{l.d(j,{e:()=>$,packageVersion:()=>M});var b=l(73024),m=l(76760),P=l(73136);function $(){let O=(0,m.dirname)((0,P.fileURLToPath)(import.meta.url));for(;!(0,b.existsSync)((0,m.join)(O,"action.yml"))&&(0,m.dirname)(O)!==O;)O=(0,m.dirname)(O);return O}function M(){return String(JSON.parse((0,b.readFileSync)((0,m.join)($(),"package.json"),"utf8")).version)}})};
