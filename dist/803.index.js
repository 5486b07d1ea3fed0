export const id=803,ids=[803,4533],modules={581:((G,L,d)=>{d.r(L),d.d(L,{init:()=>he});var y=d(3024),h=d(6760),U=d(5796),E=d(3892),x=d(2343),P=d(538),f=d(8711),k=d(2486),m=d(351),l=d(9770),r=d(894),c=d(9420),n=d(2637),u=d(4533);const t="OWNER/ai-tasks-action@v1";async function w(e,s,o,i,a){async function p(I,O,Y,te){if(I!==void 0||!a)return te(I??Y);for(;;){const ke=await a.ask(O,Y);try{return te(ke)}catch(X){if(!(X instanceof f.yo))throw X;a.say(X.message)}}}const _=s.filter(({fits:I})=>I);e.tasks||a?.say(g(_));const $=_.filter(({id:I,needsModel:O})=>!O||I==="proofread"&&e.model),j=[...new Set([...s.map(({id:I})=>I),...o])],M=await p(e.tasks?.join(),"Tasks, by number or name",$.map(({id:I})=>I).join(", "),I=>v(I,_,j)),{baseUrl:T}=e,R=a&&s.some(({id:I,needsModel:O})=>O&&M.includes(I)),K=I=>A(I.toLowerCase()||void 0,T),W=R&&!T?await p(e.provider,"Provider (openai, anthropic, google, openrouter, \u2026)","openai",K):K(e.provider??""),B=R?await p(e.model,"Model id (empty to set it later)","",I=>I||void 0):e.model,F=await p(e.uses,"Where workflows find this Action",await S(i),C);return{tasks:M,provider:W,model:B,baseUrl:T,uses:F}}function g(e){const s=e.map(({id:o,about:i},a)=>[`  ${a+1}`,o,i]);return["These ready-made tasks fit:","",...(0,n.ed)(s,o=>o),""].join(`
`)}function v(e,s,o){const a=e.split(/[\s,]+/).filter(Boolean).map(_=>s[Number(_)-1]?.id??_),p=a.find(_=>!o.includes(_));if(p!==void 0)throw new f.yo(`There is no task "${p}" to set up. ${(0,x.zM)(p,o)}`);if(a.length===0)throw new f.yo(`Name at least one task: ${o.join(", ")}.`);return[...new Set(a)]}function A(e,s){try{return(0,c.H$)({provider:e,baseUrl:s,model:"any",apiKey:"any"},{}),e}catch(o){throw o instanceof f.C9?new f.yo((0,f.bD)(o),{cause:o}):o}}function C(e){if(/^(https?:\/\/[\w.:-]+\/)?[\w.-]+(\/[\w.-]+)+@[\w./-]+$|^\.\/[\w./-]*$/.test(e))return e;throw new f.yo(`${JSON.stringify(e)} is no address of an action. Write owner/repository@ref, or ./path.`)}async function S(e){const s=(0,u.packageTop)();if(!(0,y.existsSync)((0,h.join)(s,".git")))return t;const o=await(0,l.$Y)({cwd:s,env:(0,l.gE)(e)},["config","remote.origin.url"],{allow:[1,128]}),i=/[/@]github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(o)?.[1];return i?`${i}@v1`:t}function b({tasks:e,model:s,provider:o},i){const a=i.filter(({id:T})=>e.includes(T)),p=a.length<e.length||a.some(T=>T.needsModel),_=a.filter(({runsTests:T})=>T).map(({id:T})=>T);return[`${p?"Add":"Before you enable a task that needs a model, add"} ${`the secret AI_TASKS_API_KEY${s?"":" and the variable AI_TASKS_MODEL"}`}.
They go under Settings > Secrets and variables > Actions.${p?o?"":`
For a provider other than OpenAI, also add the variable AI_TASKS_PROVIDER.`:""}`,`Switch on "Allow GitHub Actions to create and approve pull requests".
It is under Settings > Actions > General.`,_.length>0&&`In ai-tasks.yml, install your dependencies where the comment says, for ${_.join(" and ")} to run your tests.`,`Commit and push these files. The tasks then run every night.
To run them now: Actions > ai-tasks > Run workflow.`,`CI does not start by itself on a pull request that the job's token opened.
Approve its runs there, or pass a GitHub App's or a personal token as the input github-token.`].filter(T=>T!==!1)}var D=d(1571);const N=/\.(md|markdown)$/i,J=/\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|scala|exs?|c|cc|cpp|dart)$/i,V=/(^|\/)(tests?|__tests__|specs?)\/|[._-](test|spec)\.\w+$|(^|\/)test_[^/]+$/i,ne=/(^|\/)(node_modules|vendor|third_party|dist|ai-tasks)\//;function se(e){const s=e.filter(a=>!ne.test(a)&&!(0,k.dK)(a)),o=s.filter(a=>J.test(a)),i=o.filter(a=>V.test(a)).length;return{pages:s.filter(a=>N.test(a)).length,sources:o.length-i,tests:i}}function oe({pages:e,sources:s,tests:o}){return`Found ${(0,D.LS)(e,"Markdown file")}, ${(0,D.LS)(s,"source file")} and ${(0,D.LS)(o,"test file")}.`}function re({pages:e,sources:s,tests:o}){const i={fits:e>0,needsModel:!0,runsTests:!1},a={fits:s>0&&o>0,needsModel:!0,runsTests:!0};return[{id:"broken-links",about:"repairs links in Markdown, with no model",...i,fits:!0,needsModel:!1},{id:"proofread",about:"corrects spelling and grammar",...i},{id:"docs-drift",about:"finds docs that the code contradicts",...i,fits:e>0&&s>0},{id:"test-gaps",about:"adds tests for behaviour that has none",...a},{id:"simplify",about:"removes dead and duplicated code",...a}]}function ae(e,s){const[,o,i]=/^([\w.-]+\/[\w.-]+)@(.+)$/.exec(e)??[];return!o||e===t?"":`# yaml-language-server: $schema=https://raw.githubusercontent.com/${o}/${i}/schemas/${s}.json
`}function ie(e,s,o){const i=s.filter(({id:a,fits:p})=>p&&!e.includes(a));return[`${ae(o,"target")}# The tasks that run here. An entry may replace any setting of its task, such as include or maxUnits.`,"tasks:",...e.map(a=>`  ${a}: {}`),...i.map(({id:a,about:p})=>`  # ${a}: {} # ${p}`),""].join(`
`)}function ce(e){const s=e.replace(/[-_.]+/g," ").replace(/^./,o=>o.toUpperCase());return{"task.md":`---
title: ${JSON.stringify(s)}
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
`}}var ue=d(8815);const Z="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",Q=e=>(0,ue.As)(e,{lineWidth:0,blockQuote:!1}).trim(),z=e=>`\${{ ${e} }}`;function q(e){return/@[0-9a-f]{40}$|^\.\//.test(e)?e:`${e} # zizmor: ignore[unpinned-uses]`}function le({uses:e,inputs:s}){const o=(a,p)=>s[a]===void 0?z(`vars.${p}`):Q(s[a]),i=s.config===void 0?"":`
          config: ${Q(s.config)}`;return`name: ai-tasks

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
        with:${i}
          tasks: ${z("inputs.tasks")}
          model: ${o("model","AI_TASKS_MODEL")}
          provider: ${o("provider","AI_TASKS_PROVIDER")}
          base-url: ${o("base-url","AI_TASKS_BASE_URL")}
          # A repository secret, since not every plan has environments.
          api-key: ${z("secrets.AI_TASKS_API_KEY")} # zizmor: ignore[secrets-outside-env]
`}function de({uses:e}){return`# Carries out /reject, /dismiss and /redo. It runs no task code, and gets no model key.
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
      group: ai-tasks-review-${z("github.event.issue.number || github.event.pull_request.number")}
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
`}function H(e,s,o){(0,y.mkdirSync)((0,h.dirname)((0,h.join)(e,s)),{recursive:!0});try{return(0,y.writeFileSync)((0,h.join)(e,s),o,{flag:"wx"}),{path:s,action:"created"}}catch(i){if((0,f.up)(i,"EEXIST"))return{path:s,action:"kept"};throw i}}function fe(e){const[s,o]=[".gitattributes",`**/${k.P2}/** linguist-generated=true`];if(!(0,y.existsSync)((0,h.join)(e,s)))return H(e,s,`${o}
`);const i=(0,D.g7)((0,y.readFileSync)((0,h.join)(e,s)),s);if(/^[^#\n]*\.ai-tasks\b.*linguist-generated/m.test(i))return{path:s,action:"kept"};const a=i.includes(`\r
`)?`\r
`:`
`;return(0,y.appendFileSync)((0,h.join)(e,s),`${i===""||i.endsWith(`
`)?"":a}${o}${a}`),{path:s,action:"added to"}}async function he(e,s){const{tasks:o,targets:i=[],model:a,provider:p,baseUrl:_}=e.options,{newTask:$,uses:j}=s,M=await pe(e);for(const O of[...i,...$===void 0?[]:[$]]){const Y=/^_/.test(O)?`A name that starts with "_", as ${O} does, is passed over.`:(0,x.X6)(O);if(Y)throw new f.yo(Y)}if($!==void 0&&(M.config.tasks.has($)||Object.hasOwn(r.N,$)))throw new f.yo(`There is a task "${$}" already. Choose another id.`);const T=$===void 0||[o,a,p,_,j].some(Boolean),R=T?await me(e,s,M):void 0,K=[$===void 0?void 0:ye(M,$,T),R].flatMap(O=>O??[]),W=K.flatMap(O=>O.files),F=(await(0,m.rO)(M.checkout,[...W.map(({path:O})=>O),`${k.P2}/task/open.json`])).map(O=>O.startsWith(k.P2)?`${k.P2}/`:O).join(", "),I=F?[`Git ignores what has to be committed: ${F}. Change .gitignore.`]:[];return{ok:!0,problems:[],files:W,next:[...I,...K.flatMap(O=>O.next)]}}async function pe({cwd:e,env:s,options:o}){const i=await(0,m.I8)(e,s),a=o.config?(0,h.resolve)(e,o.config):(0,h.join)(i.top,"ai-tasks"),p=(0,y.existsSync)(a)?await(0,U.k4)(i.top,e,a):{path:a,exists:!1,tasks:new Map,targets:new Map},_=(0,E.nx)(i.top,p.path);if(_===void 0)throw new f.yo(`${a} is outside the repository, so no workflow could read it.`);return{checkout:i,config:p,directory:_}}async function me({options:e,env:s},o,i){const{checkout:a,config:p}=i,_=se(await(0,l.xZ)(a,["ls-files","-z","--cached","--others","--exclude-standard"])),$=re(_),j=o.newTask===void 0?[]:[o.newTask],M=[...p.tasks.keys(),...j];e.tasks||o.dialogue?.say(oe(_));const T=await w({...e,uses:o.uses},$,M,s,o.dialogue),R=[...new Set([...T.tasks,...p.targets.size===0?M:j])],K=await ge(i,R),W=fe(a.top),B=we(i,T),F=h.posix.join(i.directory,"targets",`${e.targets?.[0]??"repository"}.yml`),I=K??{files:[H(a.top,F,ie(R,$,T.uses))],next:[]};return{files:[...B.files,...I.files,W],next:[...I.next,...B.next,...b({...T,tasks:R},$)]}}function we({checkout:{top:e},directory:s},{uses:o,model:i,provider:a,baseUrl:p}){const $={uses:o,inputs:{config:s==="ai-tasks"?void 0:s||".",model:i,provider:a,"base-url":p}},j=(K,W)=>{const B=`.github/workflows/${K}.yaml`;return H(e,(0,y.existsSync)((0,h.join)(e,B))?B:`.github/workflows/${K}.yml`,W)},M=j("ai-tasks",le($)),T=[M,j("ai-tasks-review",de($))],R=[];return M.action==="kept"&&(i||a||p)&&R.push(`${M.path} was there, so it lacks what you chose now. Edit it, or delete it and run this again.`),o===t&&T.some(({action:K})=>K==="created")&&R.push("In the workflows, replace OWNER with the owner of the ai-tasks-action repository."),{files:T,next:R}}async function ge({checkout:{top:e},config:s},o){const i=await Promise.all([...s.targets].map(([_,$])=>(0,P.K)(e,_,$))),a=i[0]?.origin.file;if(a===void 0)return;const p=o.filter(_=>!i.some(({entries:$})=>$.has(_)));return{files:[{path:a,action:"kept"}],next:p.length>0?[ee(a,p)]:[]}}function ee(e,s){return`To have ${s.join(" and ")} run every night, add to the tasks in ${e}:
${s.map(o=>`  ${o}: {}`).join(`
`)}`}function ye({checkout:{top:e},config:s,directory:o},i,a){const p=h.posix.join(o,"tasks",i),_=Object.entries(ce(i)).map(([T,R])=>H(e,`${p}/${T}`,R)),[$]=[...s.targets.values()].flat(),j=`--task ${i}${o==="ai-tasks"?"":` --config ${o||"."}`}`,M=[`The task reports vague link text for now. Make it yours in ${p}/task.md, and its case too.`,`Measure it, with AI_TASKS_MODEL and AI_TASKS_API_KEY set: ai-tasks test ${j}`,`Try it on the repository: ai-tasks ${j} --max-units 5`];return!a&&$?M.push(ee((0,E.SP)(e,$),[i])):!a&&!s.exists&&M.push("Only your own tasks run now. To add broken-links and the workflows: ai-tasks init"),{files:_,next:M}}}),4533:((G,L,d)=>{d.r(L),d.d(L,{packageTop:()=>E,packageVersion:()=>x});var y=d(3024),h=d(6760),U=d(3136);function E(){let P=(0,h.dirname)((0,U.fileURLToPath)(import.meta.url));for(;!(0,y.existsSync)((0,h.join)(P,"action.yml"))&&(0,h.dirname)(P)!==P;)P=(0,h.dirname)(P);return P}function x(){return String(JSON.parse((0,y.readFileSync)((0,h.join)(E(),"package.json"),"utf8")).version)}}),3717:((G,L,d)=>{d.d(L,{EF:()=>E,JF:()=>U,b6:()=>P,m5:()=>h,mh:()=>x});var y=d(1571);function h(f,k){const[m="",...l]=(0,y.ap)(k).split(" ");if(m==="")return[];const r=[],c=/\s+/y;for(let n=f.indexOf(m);n>=0;n=f.indexOf(m,n+1)){let u=n+m.length;l.every(w=>(c.lastIndex=u,!c.test(f)||!f.startsWith(w,c.lastIndex)?!1:(u=c.lastIndex+w.length,!0)))&&r.push({start:n,end:u})}return r}function U(f,k){const m=h(f,k??"");return m.length===1?m[0]:void 0}function E(f,k){return f.start<k.end&&k.start<f.end}function x(f,k){let m=1;for(let l=f.indexOf(`
`);l>=0&&l<k;l=f.indexOf(`
`,l+1))m++;return m}function P(f){const k=new Set,m=l=>typeof l=="string"?[l]:typeof l!="object"||l===null||ArrayBuffer.isView(l)||k.has(l)?[]:(k.add(l),Object.values(l).flatMap(m));return m(f).join("\0")}}),5915:((G,L,d)=>{d.d(L,{AB:()=>E,OY:()=>P,gM:()=>x});var y=d(8815);const h={characters:128*1024,values:1e5,aliases:1e3,depth:100},U=[[/(?<![^\n])<{7} /,"This is a merge conflict marker. Resolve the conflict."],[/(?<![^\n])```/,"This line is a Markdown code fence. Keep only what stands between the fences."]];function E(r){const[c="",n="",u=""]=/^(\s*)(`{3,}|~{3,})[\w -]*(?=\n)/.exec(r)??[],t=r.slice(c.length).trimEnd();return c&&t.endsWith(`
${u}`)?n+t.slice(0,-u.length):r}function x(r,c=!1){if(r.length>h.characters)return{message:"Its YAML is over 128 KiB. Keep long lists in files of their own."};const n=E(r).replace(/(?<![^\n])[ \u00a0-]*(?:[\w.-]+:[ \u00a0]+)?/g,S=>S.replaceAll("\xA0"," "));for(const[S,b]of U){const D=S.exec(n);if(D)return{line:n.slice(0,D.index).split(`
`).length,message:b}}const u=new y.HN,t=S=>u.linePos(S).line,w={lineCounter:u,prettyErrors:!1,logLevel:"error",uniqueKeys:!1},g=(0,y.Tp)(n,c?{...w,schema:"failsafe"}:{...w,merge:!0}),[v]=[...g.errors,...g.warnings].sort((S,b)=>S.pos[0]-b.pos[0]),A=k(g);if(A&&(!v||t(A.offset)<=t(v.pos[0])))return{line:t(A.offset),message:A.message};if(!v)return{document:g,lineAt:t};const C=t(v.pos[0]);return{line:C,message:l(v,n.split(`
`)[C-1]??"")}}function P(r){return r.toJS({maxAliasCount:-1})}class f extends Error{offset;constructor(c,n){super(n),this.offset=c.range?.[0]??0}}function k(r){const c=new Map;let n=0;function u(t,w){if((0,y.tO)(t))return u(t.key,w)+u(t.value,w);if(!(0,y.Ll)(t))return 0;if(w>h.depth)throw new f(t,`This is nested more than ${h.depth} levels deep.`);if((0,y.Vj)(t)){if(++n>h.aliases)throw new f(t,"The file has over 1,000 aliases. Write the values out.");const v=`YAML reads a value that starts with * as an alias. Put it in quotes: "*${t.source}".`,A=c.get(t.source);if(A===void 0)throw new f(t,v);return A}t.anchor&&c.set(t.anchor,Number.POSITIVE_INFINITY),(0,y.jh)(t)&&m(t.items.map(({key:v})=>v));let g=1;for(const v of(0,y.P3)(t)?t.items:[])g+=u(v,w+1);if(g>h.values)throw new f(t,"With its aliases written out, this has over 100,000 values. Write out those that you need.");return t.anchor&&c.set(t.anchor,g),g}try{u(r.contents,0);return}catch(t){if(t instanceof f)return t;throw t}}function m(r){const c=new Set;for(const n of r)if(!(!(0,y.jn)(n)||n.source==="<<")){if(c.has(String(n.value)))throw new f(n,`The key ${String(n.value)} is given twice. Keep one.`);c.add(String(n.value))}}function l(r,c){return r.code==="TAB_AS_INDENT"||/^ *\t/.test(c)?"YAML allows no tabs in indentation. Use spaces.":r.code==="MULTIPLE_DOCS"?'A second YAML document starts here. Remove the "---" line.':r.code==="TAG_RESOLVE_FAILED"?"YAML reads a value that starts with ! as a tag. Put it in quotes.":r.code==="BAD_DQ_ESCAPE"?"Inside double quotes a backslash starts an escape. Use single quotes, or / in a path.":r.code==="BLOCK_AS_IMPLICIT_KEY"&&/: .*:(?: |$)/.test(c)?'YAML reads ": " inside a value as the start of another key. Put the whole value in quotes.':/^\s*[\w.-]+:[^\s/]/.test(c)?'YAML needs a space after the colon, as in "key: value".':/^\s*[\w.-]+: +(["']).*\1 *[^\s#]/.test(c)?"This value only starts with a quoted part. Put the whole of it in the other kind of quotes.":`This is not valid YAML: ${r.message}. Check the indentation, and put quotes around a value that holds ": " or any of { } [ ] * ! @ \`.`}}),351:((G,L,d)=>{d.d(L,{I8:()=>x,Mp:()=>P,Qo:()=>f,eR:()=>k,rO:()=>m});var y=d(3024),h=d(1455),U=d(8711),E=d(9770);async function x(l,r){if(!(0,y.existsSync)(l))throw new U.yo(`${l} does not exist.`);const c=r.GITHUB_ACTIONS==="true"?r.GITHUB_WORKSPACE:void 0,n=(0,E.NV)((0,E.gE)(r),c?[["safe.directory",c]]:[]),u={cwd:l,env:n},t=["--show-toplevel","--git-dir","--git-common-dir","--show-object-format"],[w,g]=await Promise.all([(0,E.$Y)(u,["rev-parse","--path-format=absolute",...t]).catch(N=>{throw!(N instanceof E.XS)||!/not a git repository|must be run in a work tree/.test(N.stderr)?N:new U.yo(`${l} is not in a git checkout. Run this inside one; in a workflow, put actions/checkout before this step.`)}),(0,E.xZ)(u,["config","--list","-z"])]),[v="",A="",C="",S]=w.split(`
`),b=await(0,h.realpath)(v),D=new Map(g.map(N=>{const[J="",...V]=N.split(`
`);return[J,V.length===0?"true":V.join(`
`)]}));return{cwd:b,env:n,top:b,gitDirectory:A,commonDirectory:C,format:S==="sha256"?S:"sha1",config:D}}function P(l,r){return/^(true|yes|on|1)$/i.test(l.config.get(r)??"")}async function f(l){return await(0,E.$Y)(l,["rev-parse","--quiet","--verify","HEAD^{commit}"],{allow:[1]})||void 0}async function k(l){return await(0,E.$Y)(l,["branch","--show-current"])||void 0}async function m(l,r){if(r.length===0)return[];const c={cwd:l.top,env:{...l.env,GIT_LITERAL_PATHSPECS:void 0}},n=r.map(t=>`./${t}\0`).join("");return(await(0,E.xZ)(c,["check-ignore","--no-index","-z","--stdin"],{input:n,allow:[1]})).map(t=>t.slice(2))}}),9770:((G,L,d)=>{d.d(L,{$Y:()=>l,BE:()=>k,NV:()=>f,XS:()=>U,gE:()=>P,s0:()=>m,t:()=>c,xZ:()=>r});var y=d(1421),h=d(8711);class U extends h.yo{stderr;constructor(u,t){super(`git ${u[0]} failed: ${t.trim()}`),this.stderr=t}}const E=[["core.hooksPath","/dev/null"],["core.fsmonitor","false"],["core.splitIndex","false"],["core.safecrlf","false"],["gc.auto","0"],["maintenance.auto","false"]],x=/^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|TRACE.*|CURL_VERBOSE)$/;function P(n){const u=Object.entries(n).filter(([w])=>!x.test(w)&&!/^(INPUT|AI_TASKS)_/.test(w)),t={LC_ALL:"C",GIT_OPTIONAL_LOCKS:"0",GIT_TERMINAL_PROMPT:"0",GIT_LITERAL_PATHSPECS:"1"};return f({...Object.fromEntries(u),...t},E)}function f(n,u){const t=Number(n.GIT_CONFIG_COUNT??0),w={...n,GIT_CONFIG_COUNT:String(t+u.length)};for(const[g,[v,A]]of u.entries())w[`GIT_CONFIG_KEY_${t+g}`]=v,w[`GIT_CONFIG_VALUE_${t+g}`]=A;return w}function k(n,u){const t=(0,y.spawn)("git",u,{...n,detached:process.platform!=="win32"});return t.stdin.on("error",()=>{}),t}function m(n,u,{input:t,allow:w=[]}={}){return new Promise((g,v)=>{const A=k(n,u),C=[],S=[];A.stdout.on("data",b=>C.push(b)),A.stderr.on("data",b=>S.push(b)),A.on("error",b=>v((0,h.up)(b,"ENOENT")?new h.yo("git was not found. Install git 2.38 or later."):b)),A.on("close",b=>{b===0||b!==null&&w.includes(b)?g({stdout:Buffer.concat(C),code:b}):v(new U(u,Buffer.concat(S).toString()))}),A.stdin.end(t)})}async function l(n,u,t){return(await m(n,u,t)).stdout.toString().replace(/\n$/,"")}async function r(n,u,t){return(await m(n,u,t)).stdout.toString().split("\0").slice(0,-1)}function c(n){return n.map(u=>`${u}\0`).join("")}}),9420:((G,L,d)=>{d.d(L,{H$:()=>U,Vb:()=>x,Z6:()=>E});var y=d(8711);const h=new Map([["openai",{baseUrl:"https://api.openai.com/v1",api:"responses"}],["azure",{api:"responses"}],["anthropic",{baseUrl:"https://api.anthropic.com/v1",api:"chat"}],["google",{baseUrl:"https://generativelanguage.googleapis.com/v1beta/openai",api:"chat"}],["openrouter",{baseUrl:"https://openrouter.ai/api/v1",api:"chat"}],["deepseek",{baseUrl:"https://api.deepseek.com/v1",api:"chat"}],["mistral",{baseUrl:"https://api.mistral.ai/v1",api:"chat"}],["groq",{baseUrl:"https://api.groq.com/openai/v1",api:"chat"}],["ollama",{baseUrl:"http://localhost:11434/v1",api:"chat"}]]);function U(r,c){const n=typeof c.model=="object"?c.model:{provider:void 0,id:c.model},u=m(n.id)??m(r.model);if(!u)throw l("No model is set. Give one with --model, AI_TASKS_MODEL, the Action's `model` input or `agent.model`.");const t=P(m(r.provider)?.toLowerCase(),m(r.baseUrl)),w=m(n.provider)?.toLowerCase(),g=m(c.baseUrl),v=m(c.apiKey),A=t.provider??(v?void 0:"openai"),C=!g&&(!w||w===A)?t:P(w,g),S=C.baseUrl===t.baseUrl,b={model:u,provider:C.provider??(S?t.provider:void 0),baseUrl:C.baseUrl,api:c.api??(S?r.api??t.api:C.api),apiKey:v??(S?m(r.apiKey):void 0),headers:Object.fromEntries(Object.entries(c.headers??{}).map(([D,N])=>[D,N.trim()]))};return k(b,S),b}function E(r={}){return Object.entries(r).filter(([c])=>/auth|key|token|secret|passw|cookie|credential|signature/i.test(c)).map(([,c])=>c)}function x(r){return r.replace(/\?.*/,"")}function P(r,c){if(c&&!r){const g=f(c);return{provider:[...h].find(([,A])=>A.baseUrl===g)?.[0],baseUrl:g,api:"chat"}}const n=r??"openai",u=h.get(n);if(!u){const g=[...h.keys()].join(", ");throw l(`The provider "${n}" is unknown. Use one of ${g}, or give a base URL and no provider.`)}const t=c??u.baseUrl;if(!t)throw l(`The provider ${n} needs a base URL: your resource's endpoint.`);return{provider:n,baseUrl:f(t,n==="azure"?"/openai/v1":n==="ollama"?"/v1":""),api:u.api}}function f(r,c=""){const n=URL.canParse(r)?new URL(r):void 0;if(!n||!/^https?:$/.test(n.protocol))throw l("The model's base URL must be a whole http:// or https:// address, such as http://localhost:8000/v1.");if(n.username||n.password)throw l("The model's base URL holds a user name or password. Give it as the key, or in `agent.headers`.");const u=n.pathname.replace(/\/+$/,"").replace(/\/(?:chat\/completions|responses)$/,"");return`${n.origin}${u||c}${n.search}`}function k({provider:r,baseUrl:c,apiKey:n,headers:u},t){if(n&&/[^\x21-\x7e]/.test(n))throw l("The API key is malformed: it holds a line break, a space or a character outside ASCII. Set it again.");for(const[g,v]of Object.entries(u)){if(!/^[\w!#$%&'*+.^`|~-]+$/.test(g))throw l("A name in `agent.headers` is not a valid header name.");if(/[^\t\x20-\x7e]/.test(v))throw l(`The header ${g} is malformed: it holds a line break or a character outside ASCII.`)}if(!(!(r==="azure"||r!=="ollama"&&h.get(r??"")?.baseUrl===c)||n||E(u).length>0))throw l(t?`No API key is set for ${r}. Give one with AI_TASKS_API_KEY or the Action's \`api-key\` input.`:`The task names ${r}, which is not the run's endpoint, so it needs its own key in \`agent.apiKey\`.`)}function m(r){return r?.trim()||void 0}function l(r){return new y.C9(r,!0)}})};
