"use strict";exports.id=2598,exports.ids=[2598,3676],exports.modules={62598:(function(W,M,u){u.d(M,{init:()=>me});var E=u(73024),f=u(76760),C=u(8230),v=u(84893),N=u(95201),A=u(39101),_=u(88711),L=u(82486),I=u(20351),$=u(16451),l=u(60894),g=u(69420),a=u(46627),r=u(33676);const i="OWNER/ai-tasks-action@v1";async function d(e,t,n,o,s){async function c(y,G,te,ne){if(y!==void 0||!s)return ne(y??te);for(;;){const $e=await s.ask(G,te);try{return ne($e)}catch(H){if(!(H instanceof _.yo))throw H;s.say(H.message)}}}const m=t.filter(({fits:y})=>y);e.tasks||s?.say(h(m));const w=m.filter(({id:y,needsModel:G})=>!G||y==="proofread"&&e.model),x=[...new Set([...t.map(({id:y})=>y),...n])],b=await c(e.tasks?.join(),"Tasks, by number or name",w.map(({id:y})=>y).join(", "),y=>k(y,m,x)),{baseUrl:p}=e,S=s&&t.some(({id:y,needsModel:G})=>G&&b.includes(y)),U=y=>P(y.toLowerCase()||void 0,p),D=S&&!p?await c(e.provider,"Provider (openai, anthropic, google, openrouter, \u2026)","openai",U):U(e.provider??""),R=S?await c(e.model,"Model id (empty to set it later)","",y=>y||void 0):e.model,V=await c(e.uses,"Where workflows find this Action",await j(o),O);return{tasks:b,provider:D,model:R,baseUrl:p,uses:V}}function h(e){const t=e.map(({id:n,about:o},s)=>[`  ${s+1}`,n,o]);return["These ready-made tasks fit:","",...(0,a.ed)(t,n=>n),""].join(`
`)}function k(e,t,n){const s=e.split(/[\s,]+/).filter(Boolean).map(m=>t[Number(m)-1]?.id??m),c=s.find(m=>!n.includes(m));if(c!==void 0)throw new _.yo(`There is no task "${c}" to set up. ${(0,C.DW)(c,n)}`);if(s.length===0)throw new _.yo(`Name at least one task: ${n.join(", ")}.`);return[...new Set(s)]}function P(e,t){try{return(0,g.sO)({provider:e,baseUrl:t,model:"any",apiKey:"any"},{}),e}catch(n){throw n instanceof _.C9?new _.yo((0,_.bD)(n),{cause:n}):n}}function O(e){if(/^(https?:\/\/[\w.:-]+\/)?[\w.-]+(\/[\w.-]+)+@[\w./-]+$|^\.\/[\w./-]*$/.test(e))return e;throw new _.yo(`${JSON.stringify(e)} is no address of an action. Write owner/repository@ref, or ./path.`)}async function j(e){const t=(0,r.e)();if(!(0,E.existsSync)((0,f.join)(t,".git")))return i;const n=await(0,$.$Y)({cwd:t,env:(0,$.gE)(e)},["config","remote.origin.url"],{allow:[1,128]}),o=/[/@]github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(n)?.[1];return o?`${o}@v1`:i}function K({tasks:e,model:t,provider:n},o){const s=o.filter(({id:p})=>e.includes(p)),c=s.length<e.length||s.some(p=>p.needsModel),m=s.filter(({runsTests:p})=>p).map(({id:p})=>p);return[`${c?"Add":"Before you enable a task that needs a model, add"} ${`the secret AI_TASKS_API_KEY${t?"":" and the variable AI_TASKS_MODEL"}`}.
They go under Settings > Secrets and variables > Actions.${c?n?"":`
For a provider other than OpenAI, also add the variable AI_TASKS_PROVIDER.`:""}`,`Switch on "Allow GitHub Actions to create and approve pull requests".
It is under Settings > Actions > General.`,m.length>0&&`In ai-tasks.yml, install your dependencies where the comment says, for ${m.join(" and ")} to run your tests.`,`Commit and push these files. The tasks then run every night.
To run them now: Actions > ai-tasks > Run workflow.`,`CI does not start by itself on a pull request that the job's token opened.
Approve its runs there, or pass a GitHub App's or a personal token as the input github-token.`].filter(p=>p!==!1)}var T=u(41571);const Y=/\.(md|markdown)$/i,z=/\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|scala|exs?|c|cc|cpp|dart)$/i,se=/(^|\/)(tests?|__tests__|specs?)\/|[._-](test|spec)\.\w+$|(^|\/)test_[^/]+$/i,oe=/(^|\/)(node_modules|vendor|third_party|dist|ai-tasks)\//;function re(e){const t=e.filter(s=>!oe.test(s)&&!(0,L.dK)(s)),n=t.filter(s=>z.test(s)),o=n.filter(s=>se.test(s)).length;return{pages:t.filter(s=>Y.test(s)).length,sources:n.length-o,tests:o}}function ie({pages:e,sources:t,tests:n}){return`Found ${(0,T.LS)(e,"Markdown file")}, ${(0,T.LS)(t,"source file")} and ${(0,T.LS)(n,"test file")}.`}function ae({pages:e,sources:t,tests:n}){const o={fits:e>0,needsModel:!0,runsTests:!1},s={fits:t>0&&n>0,needsModel:!0,runsTests:!0};return[{id:"broken-links",about:"repairs links in Markdown, with no model",...o,fits:!0,needsModel:!1},{id:"proofread",about:"corrects spelling and grammar",...o},{id:"docs-drift",about:"finds docs that the code contradicts",...o,fits:e>0&&t>0},{id:"test-gaps",about:"adds tests for behaviour that has none",...s},{id:"simplify",about:"removes dead and duplicated code",...s}]}function ce(e,t){const[,n,o]=/^([\w.-]+\/[\w.-]+)@(.+)$/.exec(e)??[];return!n||e===i?"":`# yaml-language-server: $schema=https://raw.githubusercontent.com/${n}/${o}/schemas/${t}.json
`}function de(e,t,n){const o=t.filter(({id:s,fits:c})=>c&&!e.includes(s));return[`${ce(n,"target")}# The tasks that run here. An entry may replace any setting of its task, such as include or maxUnits.`,"tasks:",...e.map(s=>`  ${s}: {}`),...o.map(({id:s,about:c})=>`  # ${s}: {} # ${c}`),""].join(`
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
`}}var le=u(38815);const X="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",Z=e=>(0,le.As)(e,{lineWidth:0,blockQuote:!1}).trim(),B=e=>`\${{ ${e} }}`;function J(e){return/@[0-9a-f]{40}$|^\.\//.test(e)?e:`${e} # zizmor: ignore[unpinned-uses]`}function fe({uses:e,inputs:t}){const n=(s,c)=>t[s]===void 0?B(`vars.${c}`):Z(t[s]),o=t.config===void 0?"":`
          config: ${Z(t.config)}`;return`name: ai-tasks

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
      - uses: ${J(e)}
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
      - uses: ${J(e)}
        with:
          command: respond
`}function F(e,t,n){(0,E.mkdirSync)((0,f.dirname)((0,f.join)(e,t)),{recursive:!0});try{return(0,E.writeFileSync)((0,f.join)(e,t),n,{flag:"wx"}),{path:t,action:"created"}}catch(o){if((0,_.up)(o,"EEXIST"))return{path:t,action:"kept"};throw o}}function pe(e){const t=".gitattributes",n=`**/${L.P2}/** linguist-generated=true`;if(!(0,E.existsSync)((0,f.join)(e,t)))return F(e,t,`${n}
`);const o=(0,T.g7)((0,E.readFileSync)((0,f.join)(e,t)),t);if(/^[^#\n]*\.ai-tasks\b.*linguist-generated/m.test(o))return{path:t,action:"kept"};const s=o.includes(`\r
`)?`\r
`:`
`,c=o===""||o.endsWith(`
`)?"":s;return(0,E.appendFileSync)((0,f.join)(e,t),`${c}${n}${s}`),{path:t,action:"added to"}}async function me(e,t){const{tasks:n,targets:o=[],model:s,provider:c,baseUrl:m}=e.options,{newTask:w,uses:x}=t,b=await we(e);for(const R of o)Q(R);if(w!==void 0&&(Q(w),b.config.tasks.has(w)||Object.hasOwn(l.N,w)))throw new _.yo(`There is a task "${w}" already. Choose another id.`);const p=w===void 0||[n,s,c,m,x].some(Boolean),S=[];p&&S.push(await ke(e,t,b)),w!==void 0&&S.unshift(_e(b,w,p));const U=S.flatMap(R=>R.files),D=[...await ge(b.checkout,U),...S.flatMap(R=>R.next)];return{ok:!0,problems:[],files:U,next:D}}function Q(e){if(e.startsWith("_"))throw new _.yo(`A name that starts with "_", as ${e} does, is passed over.`);const t=(0,C.X6)(e);if(t)throw new _.yo(t)}async function ge(e,t){const n=`${L.P2}/task/open.json`,o=await(0,I.rO)(e,[...t.map(({path:c})=>c),n]);return o.length===0?[]:[`Git ignores what has to be committed: ${o.map(c=>c.startsWith(L.P2)?`${L.P2}/`:c).join(", ")}. Change .gitignore.`]}async function we({cwd:e,env:t,options:n}){const o=await(0,I.I8)(e,t),s=n.config?(0,f.resolve)(e,n.config):(0,f.join)(o.top,"ai-tasks"),c=(0,E.existsSync)(s)?await(0,v.j)(o.top,e,s):{path:s,exists:!1,tasks:new Map,targets:new Map},m=(0,A.nx)(o.top,c.path);if(m===void 0)throw new _.yo(`${s} is outside the repository, so no workflow could read it.`);return{checkout:o,config:c,directory:m}}async function ke({options:e,env:t},n,o){const{checkout:s,config:c}=o,m=re(await(0,$.xZ)(s,["ls-files","-z","--cached","--others","--exclude-standard"])),w=ae(m),x=n.newTask===void 0?[]:[n.newTask],b=[...c.tasks.keys(),...x];e.tasks||n.user?.say(ie(m));const p=await d({...e,uses:n.uses},w,b,t,n.user),S=[...new Set([...p.tasks,...c.targets.size===0?b:x])],U=await ve(o,S),D=pe(s.top),R=ye(o,p),V=f.posix.join(o.directory,"targets",`${e.targets?.[0]??"repository"}.yml`),y=U??{files:[F(s.top,V,de(S,w,p.uses))],next:[]};return{files:[...R.files,...y.files,D],next:[...y.next,...R.next,...K({...p,tasks:S},w)]}}function q(e){return e==="ai-tasks"?void 0:e||"."}function ye({checkout:{top:e},directory:t},{uses:n,model:o,provider:s,baseUrl:c}){const m=q(t),w={uses:n,inputs:{config:m,model:o,provider:s,"base-url":c}},x=(U,D)=>{const R=`.github/workflows/${U}.yaml`;return F(e,(0,E.existsSync)((0,f.join)(e,R))?R:`.github/workflows/${U}.yml`,D)},b=x("ai-tasks",fe(w)),p=[b,x("ai-tasks-review",he(w))],S=[];return b.action==="kept"&&(o||s||c)&&S.push(`${b.path} was there, so it lacks what you chose now. Edit it, or delete it and run this again.`),n===i&&p.some(({action:U})=>U==="created")&&S.push("In the workflows, replace OWNER with the owner of the ai-tasks-action repository."),{files:p,next:S}}async function ve({checkout:{top:e},config:t},n){const o=await Promise.all([...t.targets].map(([m,w])=>(0,N.K)(e,m,w))),s=o[0]?.origin.file;if(s===void 0)return;const c=n.filter(m=>!o.some(({entries:w})=>w.has(m)));return{files:[{path:s,action:"kept"}],next:c.length>0?[ee(s,c)]:[]}}function ee(e,t){const n=t.map(o=>`  ${o}: {}`).join(`
`);return`To have ${t.join(" and ")} run every night, add to the tasks in ${e}:
${n}`}function _e({checkout:{top:e},config:t,directory:n},o,s){const c=f.posix.join(n,"tasks",o),m=Object.entries(ue(o)).map(([S,U])=>F(e,`${c}/${S}`,U)),[w]=[...t.targets.values()].flat(),x=q(n),b=x===void 0?`--task ${o}`:`--task ${o} --config ${x}`,p=[`The task reports vague link text for now. Make it yours in ${c}/task.md, and its case too.`,`Measure it, with AI_TASKS_MODEL and AI_TASKS_API_KEY set: ai-tasks test ${b}`,`Try it on the repository: ai-tasks ${b} --max-units 5`];return!s&&w?p.push(ee((0,A.SP)(e,w),[o])):!s&&!t.exists&&p.push("Only your own tasks run now. To add broken-links and the workflows: ai-tasks init"),{files:m,next:p}}}),20351:(function(W,M,u){u.d(M,{I8:()=>N,Mp:()=>I,Qo:()=>$,eR:()=>l,rO:()=>g});var E=u(73024),f=u(51455),C=u(88711),v=u(16451);async function N(a,r){if(!(0,E.existsSync)(a))throw new C.yo(`${a} does not exist.`);const i=r.GITHUB_ACTIONS==="true"?r.GITHUB_WORKSPACE:void 0,d=(0,v.NV)((0,v.gE)(r),i?[["safe.directory",i]]:[]),h={cwd:a,env:d},[k,P]=await Promise.all([A(h),_(h)]),O={cwd:k.top,env:d};return{...O,...k,config:new Map(P),originUrl:await L(O,P)}}async function A(a){const r=["--show-toplevel","--git-dir","--git-common-dir","--show-object-format"],i=await(0,v.$Y)(a,["rev-parse","--path-format=absolute",...r]).catch(O=>{throw O instanceof v.XS&&/not a git repository|must be run in a work tree/.test(O.stderr)?new C.yo(`${a.cwd} is not in a git checkout. Run this inside one; in a workflow, put actions/checkout before this step.`):O}),[d="",h="",k="",P]=i.split(`
`);return{top:await(0,f.realpath)(d),gitDirectory:h,commonDirectory:k,format:P==="sha256"?P:"sha1"}}async function _(a){return(await(0,v.xZ)(a,["config","--list","-z"])).map(r=>{const[i="",...d]=r.split(`
`);return[i,d.length===0?"true":d.join(`
`)]})}async function L(a,r){const i=r.filter(([h])=>h==="remote.origin.url").map(([,h])=>h);return i.at(-1)?i.length===1&&!r.some(([h])=>h.endsWith(".insteadof"))?i[0]:(0,v.$Y)(a,["remote","get-url","origin"]):void 0}function I(a,r){return/^(true|yes|on|1)$/i.test(a.config.get(r)??"")}async function $(a){return await(0,v.$Y)(a,["rev-parse","--quiet","--verify","HEAD^{commit}"],{allow:[1]})||void 0}async function l(a){return await(0,v.$Y)(a,["branch","--show-current"])||void 0}async function g(a,r){if(r.length===0)return[];const i={cwd:a.top,env:{...a.env,GIT_LITERAL_PATHSPECS:void 0}},d=(0,v.t)(r.map(k=>`./${k}`));return(await(0,v.xZ)(i,["check-ignore","--no-index","-z","--stdin"],{input:d,allow:[1]})).map(k=>k.slice(2))}}),16451:(function(W,M,u){u.d(M,{$Y:()=>l,BE:()=>I,NV:()=>L,XS:()=>C,gE:()=>_,s0:()=>$,t:()=>a,xZ:()=>g});var E=u(31421),f=u(88711);class C extends f.yo{stderr;constructor(i,d){super(`git ${i[0]} failed: ${d.trim()}`),this.stderr=d}}const v=[["core.hooksPath","/dev/null"],["core.fsmonitor","false"],["core.splitIndex","false"],["core.safecrlf","false"],["gc.auto","0"],["maintenance.auto","false"]],N=/^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|TRACE.*|CURL_VERBOSE)$/,A=/^(INPUT|AI_TASKS)_/;function _(r){const i=Object.entries(r).filter(([h])=>!N.test(h)&&!A.test(h)),d={LC_ALL:"C",GIT_OPTIONAL_LOCKS:"0",GIT_TERMINAL_PROMPT:"0",GIT_LITERAL_PATHSPECS:"1"};return L({...Object.fromEntries(i),...d},v)}function L(r,i){const d=Number(r.GIT_CONFIG_COUNT??0),h={...r,GIT_CONFIG_COUNT:String(d+i.length)};for(const[k,[P,O]]of i.entries())h[`GIT_CONFIG_KEY_${d+k}`]=P,h[`GIT_CONFIG_VALUE_${d+k}`]=O;return h}function I(r,i){const d=(0,E.spawn)("git",i,{...r,detached:process.platform!=="win32"});return d.stdin.on("error",()=>{}),d}function $(r,i,{input:d,allow:h=[]}={}){return new Promise((k,P)=>{const O=I(r,i),j=[],K=[];O.stdout.on("data",T=>j.push(T)),O.stderr.on("data",T=>K.push(T)),O.on("error",T=>P((0,f.up)(T,"ENOENT")?new f.yo("git was not found. Install git 2.38 or later."):T)),O.on("close",T=>{T===0||T!==null&&h.includes(T)?k({stdout:Buffer.concat(j),code:T}):P(new C(i,Buffer.concat(K).toString()))}),O.stdin.end(d)})}async function l(r,i,d){return(await $(r,i,d)).stdout.toString().replace(/\n$/,"")}async function g(r,i,d){return(await $(r,i,d)).stdout.toString().split("\0").slice(0,-1)}function a(r){return r.map(i=>`${i}\0`).join("")}}),69420:(function(W,M,u){u.d(M,{Z6:()=>v,sO:()=>C,zY:()=>N});var E=u(88711);const f=new Map([["openai",{baseUrl:"https://api.openai.com/v1",api:"responses"}],["azure",{defaultPath:"/openai/v1",api:"responses"}],["anthropic",{baseUrl:"https://api.anthropic.com/v1",api:"chat"}],["google",{baseUrl:"https://generativelanguage.googleapis.com/v1beta/openai",api:"chat"}],["openrouter",{baseUrl:"https://openrouter.ai/api/v1",api:"chat"}],["deepseek",{baseUrl:"https://api.deepseek.com/v1",api:"chat"}],["mistral",{baseUrl:"https://api.mistral.ai/v1",api:"chat"}],["groq",{baseUrl:"https://api.groq.com/openai/v1",api:"chat"}],["ollama",{baseUrl:"http://localhost:11434/v1",defaultPath:"/v1",api:"chat"}]]);function C(l,g){const a=typeof g.model=="object"?g.model:{provider:void 0,id:g.model},r=I(a.id)??I(l.model);if(!r)throw $("No model is set. Give one with --model, AI_TASKS_MODEL, the Action's `model` input or `agent.model`.");const i=A(I(l.provider)?.toLowerCase(),I(l.baseUrl)),d=I(a.provider)?.toLowerCase(),h=I(g.baseUrl),k=I(g.apiKey),P=i.provider??(k?void 0:"openai"),j=h||d&&d!==P?A(d,h):i,K=j.baseUrl===i.baseUrl,T={model:r,provider:j.provider??(K?i.provider:void 0),baseUrl:j.baseUrl,api:g.api??(K?l.api??i.api:j.api),apiKey:k??(K?I(l.apiKey):void 0),headers:Object.fromEntries(Object.entries(g.headers??{}).map(([Y,z])=>[Y,z.trim()]))};return L(T,K),T}function v(l={}){return Object.entries(l).filter(([g])=>/auth|key|token|secret|passw|cookie|credential|signature/i.test(g)).map(([,g])=>g)}function N(l){return l.replace(/\?.*/,"")}function A(l,g){if(g&&!l){const d=_(g);return{provider:[...f.keys()].find(k=>f.get(k)?.baseUrl===d),baseUrl:d,api:"chat"}}const a=l??"openai",r=f.get(a);if(!r){const d=[...f.keys()].join(", ");throw $(`The provider "${a}" is unknown. Use one of ${d}, or give a base URL and no provider.`)}const i=g??r.baseUrl;if(!i)throw $(`The provider ${a} needs a base URL: your resource's endpoint.`);return{provider:a,baseUrl:_(i,r.defaultPath),api:r.api}}function _(l,g=""){const a=URL.canParse(l)?new URL(l):void 0;if(!a||!/^https?:$/.test(a.protocol))throw $("The model's base URL must be a whole http:// or https:// address, such as http://localhost:8000/v1.");if(a.username||a.password)throw $("The model's base URL holds a user name or password. Give it as the key, or in `agent.headers`.");const r=a.pathname.replace(/\/+$/,"").replace(/\/(?:chat\/completions|responses)$/,"");return`${a.origin}${r||g}${a.search}`}function L({provider:l,baseUrl:g,apiKey:a,headers:r},i){if(a&&/[^\x21-\x7e]/.test(a))throw $("The API key is malformed: it holds a line break, a space or a character outside ASCII. Set it again.");for(const[h,k]of Object.entries(r)){if(!/^[\w!#$%&'*+.^`|~-]+$/.test(h))throw $("A name in `agent.headers` is not a valid header name.");if(/[^\t\x20-\x7e]/.test(k))throw $(`The header ${h} is malformed: it holds a line break or a character outside ASCII.`)}if(!(!(l==="azure"||l!=="ollama"&&f.get(l??"")?.baseUrl===g)||a||v(r).length>0))throw $(i?`No API key is set for ${l}. Give one with AI_TASKS_API_KEY or the Action's \`api-key\` input.`:`The task names ${l}, which is not the run's endpoint, so it needs its own key in \`agent.apiKey\`.`)}function I(l){return l?.trim()||void 0}function $(l){return new E.C9(l,!0)}}),33676:(function(W,M,u){u.d(M,{e:()=>v,packageVersion:()=>N});var E=u(73024),f=u(76760),C=u(73136);function v(){let A=(0,f.dirname)((0,C.fileURLToPath)(require("url").pathToFileURL(__filename).href));for(;!(0,E.existsSync)((0,f.join)(A,"action.yml"))&&(0,f.dirname)(A)!==A;)A=(0,f.dirname)(A);return A}function N(){return String(JSON.parse((0,E.readFileSync)((0,f.join)(v(),"package.json"),"utf8")).version)}})};
