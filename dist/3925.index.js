"use strict";exports.id=3925,exports.ids=[3925],exports.modules={3925:(function(O,f,a){a.r(f),a.d(f,{Transcripts:()=>g});var l=a(73024),d=a(76760),p=a(88711),u=a(41571);const E=55;class g{directory;redact;folder;counts=new Map;constructor(r,o){this.directory=r,this.redact=o}listener(r){let o,e="";return n=>{(n.kind==="textDelta"||n.kind==="thinkingDelta")&&(e+=n.text),n.kind==="turnEnd"&&(e="");let s=_(n,r);if(s!==""){e&&(s=`${i("Before it broke off:",e)}${s}`),e="";try{o??=this.pathFor(r),(0,l.appendFileSync)(o,y(this.redact(s)))}catch(c){throw new p.C9(`A transcript cannot be saved in ${this.directory}: ${(0,p.bD)(c)}`,!0)}}}}pathFor({about:r,phase:o}){this.folder??=this.makeFolder();const e=(0,d.join)(this.folder,$(r.target),$(r.task));(0,l.mkdirSync)(e,{recursive:!0});const n=(0,d.join)(e,$(this.redact(r.unit??"task"))),s=(this.counts.get(n.toLowerCase())??0)+1;return this.counts.set(n.toLowerCase(),s),`${n}.${s}.${o}.md`}makeFolder(){(0,l.mkdirSync)(this.directory,{recursive:!0});const r=new Date().toISOString().slice(0,19).replaceAll(":",""),o=(0,l.mkdtempSync)((0,d.join)(this.directory,`${r}Z-`));return(0,l.writeFileSync)((0,d.join)(o,".gitignore"),`*
`),o}}function _(t,{about:r,phase:o}){switch(t.kind){case"conversationStart":{const n=Object.entries({...r,phase:o,model:t.model,tools:t.tools.join(", ")}).filter(([,c])=>c).map(([c,h])=>`${c}: ${h}`);return`# Conversation

${S(n.join(`
`))}${i("## System",t.system)}${i("## Prompt",t.prompt)}`}case"turnStart":return`## Turn ${t.turn}

`;case"requestFailed":return i("The request failed:",t.reason);case"outputShed":return`Removed ${(0,u.LS)(t.results,"old tool result")} to make room.

`;case"turnEnd":{const e=t.calls.map(n=>i("Call:",`${m(n)}
${k(n)}`));return i("Thinking:",t.thinking)+i("Answer:",t.text)+e.join("")}case"toolEnd":return i(t.isError?"Failed:":"Result:",`${m(t.call)}
${t.result}`);case"correction":return i("Not accepted:",t.problem);case"conversationEnd":{const{requests:e,tokens:n,cost:s}=t.usage,c=`${(0,u.LS)(e,"request")}, ${(0,u.LS)(n,"token")}`,h=s===null?"":`, $${s.toFixed(4)}`;return`## End

${i("Failed:",t.error??"")}${c}${h}.
`}default:return""}}function m({name:t,id:r}){return`${t} (${r})`}function k({input:t}){return JSON.stringify(t,null,2)??"The arguments are not valid JSON."}function i(t,r){return r===""?"":`${t}

${S(r)}`}function S(t){const r=(0,u.Lt)(t);return`${r}text
${t}
${r}

`}function y(t){return t.replace(/(?![\t\n]|\r\n)\p{Cc}/gu,r=>`\\x${r.charCodeAt(0).toString(16).padStart(2,"0")}`)}function $(t){return[...t.replace(/[^\p{L}\p{N}._-]+/gu,"-")].slice(-E).join("").replace(/^[.-]+/,"")||"unnamed"}})};
