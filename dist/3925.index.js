export const id=3925,ids=[3925],modules={3925:((k,$,c)=>{c.r($),c.d($,{Transcripts:()=>g});var l=c(73024),d=c(76760),f=c(88711),u=c(41571);class g{directory;redact;folder;counts=new Map;constructor(r,o){this.directory=r,this.redact=o}listener(r){let o,e="";return n=>{(n.kind==="textDelta"||n.kind==="thinkingDelta")&&(e+=n.text),n.kind==="turnEnd"&&(e="");let s=E(n,r);if(s!==""){e&&(s=`${i("Before it broke off:",e)}${s}`),e="";try{o??=this.pathFor(r),(0,l.appendFileSync)(o,_(this.redact(s)))}catch(a){throw new f.C9(`A transcript cannot be saved in ${this.directory}: ${(0,f.bD)(a)}`,!0)}}}}pathFor({about:r,phase:o}){this.folder??=this.makeFolder();const e=(0,d.join)(this.folder,h(r.target),h(r.task));(0,l.mkdirSync)(e,{recursive:!0});const n=(0,d.join)(e,h(this.redact(r.unit??"task"))),s=(this.counts.get(n.toLowerCase())??0)+1;return this.counts.set(n.toLowerCase(),s),`${n}.${s}.${o}.md`}makeFolder(){(0,l.mkdirSync)(this.directory,{recursive:!0});const r=new Date().toISOString().slice(0,19).replaceAll(":",""),o=(0,l.mkdtempSync)((0,d.join)(this.directory,`${r}Z-`));return(0,l.writeFileSync)((0,d.join)(o,".gitignore"),`*
`),o}}function E(t,{about:r,phase:o}){switch(t.kind){case"conversationStart":{const e=Object.entries({...r,phase:o,model:t.model,tools:t.tools.join(", ")});return`# Conversation

${m(e.flatMap(([s,a])=>a?`${s}: ${a}`:[]).join(`
`))}${i("## System",t.system)}${i("## Prompt",t.prompt)}`}case"turnStart":return`## Turn ${t.turn}

`;case"requestFailed":return i("The request failed:",t.reason);case"outputShed":return`Removed ${(0,u.LS)(t.results,"old tool result")} to make room.

`;case"turnEnd":{const e=t.calls.map(n=>i("Call:",`${p(n)}
${S(n)}`));return i("Thinking:",t.thinking)+i("Answer:",t.text)+e.join("")}case"toolEnd":return i(t.isError?"Failed:":"Result:",`${p(t.call)}
${t.result}`);case"correction":return i("Not accepted:",t.problem);case"conversationEnd":{const{requests:e,tokens:n,cost:s}=t.usage,a=`${(0,u.LS)(e,"request")}, ${(0,u.LS)(n,"token")}`;return`## End

${i("Failed:",t.error??"")}${a}${s===null?"":`, $${s.toFixed(4)}`}.
`}default:return""}}function p({name:t,id:r}){return`${t} (${r})`}function S({input:t}){return JSON.stringify(t,null,2)??"The arguments are not valid JSON."}function i(t,r){return r===""?"":`${t}

${m(r)}`}function m(t){const r=(t.match(/`+/g)??[]).reduce((e,n)=>Math.max(e,n.length),2),o="`".repeat(r+1);return`${o}text
${t}
${o}

`}function _(t){return t.replace(/(?![\t\n]|\r\n)\p{Cc}/gu,r=>`\\x${r.charCodeAt(0).toString(16).padStart(2,"0")}`)}function h(t){return[...t.replace(/[^\p{L}\p{N}._-]+/gu,"-")].slice(-55).join("").replace(/^[.-]+/,"")||"unnamed"}})};
