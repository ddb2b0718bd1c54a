"use strict";(()=>{var re=Shopware.Service("privileges");re.addPrivilegeMappingEntry({category:"permissions",parent:"catalogues",key:"fujin_shuttle",roles:{viewer:{privileges:["fujin_shuttle:view","category:read","sales_channel:read","product_manufacturer:read"],dependencies:[]},editor:{privileges:["fujin_shuttle:edit"],dependencies:["fujin_shuttle.viewer"]}}});re.addPrivilegeMappingEntry({category:"additional_permissions",parent:null,key:"fujin_shuttle",roles:{pusher:{privileges:["fujin_shuttle:push"],dependencies:[]},runner:{privileges:["fujin_shuttle:run"],dependencies:["fujin_shuttle.viewer"]}}});var M=()=>!Shopware.Context.app.config.version.startsWith("6.6.");var se=`<div class="fujin-banner">
    <component :is="look.is" :variant="look.variant" :title="title">
        <slot></slot>
    </component>
</div>
`;var Ut={info:"info",warning:"attention",error:"critical",success:"positive"},ae=Shopware.Component.wrapComponentConfig({template:se,props:{variant:{type:String,required:!0},title:{type:String,default:""}},computed:{look(){return M()?{is:"mt-banner",variant:Ut[this.variant]}:{is:"sw-alert",variant:this.variant}}}});var le=`<component :is="look.is" v-bind="look.props" @click="$emit('click')">
    <slot></slot>
</component>
`;var ue=Shopware.Component.wrapComponentConfig({template:le,props:{primary:Boolean,critical:Boolean,small:Boolean},emits:["click"],computed:{look(){return M()?{is:"mt-button",props:{variant:this.critical?"critical":this.primary?"primary":"secondary",size:this.small?"small":"default"}}:{is:"sw-button",props:{variant:this.critical?"danger":this.primary?"primary":"",size:this.small?"small":""}}}}});function c(e){return[...new Set(e)].map(t=>({value:t,label:t}))}function y({options:e,searchTerm:t}){let i=t.trim(),n=e.filter(({label:o})=>o.toLowerCase().includes(i.toLowerCase()));return i===""||n.some(({value:o})=>o===i)?n:[...n,...c([i])]}var Ht="/_action/fujin-shuttle",Wt="FUJIN_SHUTTLE__",f=class extends Error{constructor(i,n,o,s={}){super(o);this.status=i;this.code=n;this.parameters=s}status;code;parameters;get mayPass(){return this.status===0||this.status>=500&&this.code!=="EXTENSION_MISSING"}};async function Vt(e){let{response:t}=e;if(!t?.status)return new f(0,"NO_ANSWER","");let n=(t.data instanceof Blob?await new Response(t.data).json().catch(()=>{}):t.data)?.errors?.[0];return new f(t.status,n?.code?.replace(Wt,"")??"",n?.detail??`HTTP ${t.status}`,n?.meta?.parameters)}async function L(e,t){try{return await Shopware.Application.getContainer("init").httpClient.request({url:Ht+e,timeout:0,headers:{Accept:"application/json",Authorization:`Bearer ${Shopware.Service("loginService").getToken()}`},...t})}catch(i){throw await Vt(i)}}async function h(e,t={}){return(await L(e,{method:"get",params:t})).data}async function d(e,t={},i={}){return(await L(e,{method:"post",data:t,...i})).data}async function J(e){await L(e,{method:"delete"})}function Gt(e){let t=/filename\*=utf-8''([^;]+)/i.exec(e)?.[1];return t?decodeURIComponent(t):/filename="?([^";]+)/i.exec(e)?.[1]??"download"}async function x(e,t={}){let i=await L(e,{method:"get",params:t,responseType:"blob"}),n=document.createElement("a");n.href=URL.createObjectURL(i.data),n.download=Gt(i.headers["content-disposition"]??""),n.click(),setTimeout(()=>URL.revokeObjectURL(n.href),6e4)}var g={status:()=>h("/status"),dataTypes:async()=>(await h("/data-types")).dataTypes,storefrontRoot:()=>h("/storefront-root"),serverFiles:()=>h("/server-files"),downloadSample:(e,t)=>x(`/${e}`,{dataType:t})},u={list:async()=>(await h("/profile")).profiles,get:e=>h(`/profile/${e}`),save:async(e,t)=>(await d("/profile",{id:e,...t})).id,delete:e=>J(`/profile/${e}`),preview:e=>h(`/profile/${e}/preview`),previewDraft:(e,{dataType:t,options:i,columns:n})=>d(`/profile/${e}/preview`,{dataType:t,options:{...i,source:void 0},columns:n}),useServerFile:(e,t)=>d(`/profile/${e}/use-server-file`,{path:t}),uploadChunk:(e,t,i)=>d(`/profile/${e}/upload-chunk`,t,i),run:async(e,t)=>(await d(`/profile/${e}/run`,t)).jobId,downloadExport:e=>x(`/profile/${e}/export`),downloadDefinition:e=>x(`/profile/${e}/definition`),importDefinition:async e=>(await d("/profile/definition",e)).id},m={list:e=>h("/job",e),get:e=>h(`/job/${e}/status`),log:(e,t)=>h(`/job/${e}/log`,t),stop:e=>d(`/job/${e}/stop`),resume:(e,t={})=>d(`/job/${e}/resume`,t),undo:async e=>(await d(`/job/${e}/undo`)).jobId,downloadErrorFile:e=>x(`/job/${e}/error-file`),downloadChangesFile:e=>x(`/job/${e}/changes-file`),downloadExportFile:e=>x(`/job/${e}/export-file`)};var pe=()=>Shopware.Application.getContainer("factory").locale.getLastKnownLocale();function k(e,t,i=0){return e.toLocaleString(pe(),{style:"unit",unit:t,maximumFractionDigits:i})}function de(e){return Math.round(e).toLocaleString(pe())}function me(e){if(e===null)return"\u2013";let t=Math.round(e),i=Math.floor(t/60);return i===0?k(e,"second",e<1?2:e<10?1:0):i<60?`${k(i,"minute")} ${k(t%60,"second")}`:`${k(Math.floor(i/60),"hour")} ${k(i%60,"minute")}`}function fe(e){return Shopware.Utils.format.date(e,{month:"short"})}function ce(e){return e<1e6?k(Math.ceil(e/1e3),"kilobyte"):k(e/1e6,"megabyte",1)}var he=["waiting","pending","running","stopping"],ge=[...he,"stopped","finished","no_new_file","error"];function be(e){return e!==null&&he.includes(e.status)}function $(e,t){let i={created:"toCreate",updated:"toUpdate",deactivated:"toDeactivate",reactivated:"toReactivate",deleted:"toDelete"},n={updated:"takenBack",skipped:"left"};return(e.dryRun?i:e.undoes?n:{})[t]??t}var Yt=/"[^"]*"|(?<![^ ])--([a-z][a-z-]+)(?:=([\w-]+))?/g,Zt=/\S*\/uploads\/[0-9a-f]{32}\/[0-9a-f]{8}\//g;function ve(e,t){return e.replace(Zt,"").replace(Yt,(i,n,o)=>{let s=n&&t(n.replace(/-(.)/g,(l,a)=>a.toUpperCase()));return s?`the option \u201C${s}\u201D${o?` (${o})`:""}`:i})}function we(e){let t=document.createElement("span");return t.textContent=e,t.innerHTML}var r=Shopware.Component.wrapComponentConfig({mixins:[Shopware.Mixin.getByName("notification")],computed:{canEdit:()=>Shopware.Service("acl").can("fujin_shuttle.editor"),canRun:()=>Shopware.Service("acl").can("fujin_shuttle.runner")},methods:{formatDuration:me,formatNumber:de,formatSize:ce,formatTime:fe,isActive:be,t(e,t={}){return this.$t(`fujin-shuttle.${e}`,t)},tOr(e,t){let i=this.t(e);return i===`fujin-shuttle.${e}`?t:i},typeLabel(e){return this.tOr(`dataType.${e}`,e)},starter({startedBy:e}){return e?this.t(`startedBy.${e.kind}`,{name:e.name??""}):"\u2013"},gridColumns(...e){return e.map(t=>({property:t,label:`fujin-shuttle.grid.${t}`,sortable:!1}))},reword(e){return ve(e??"",t=>t==="type"?this.t("grid.dataType"):this.tOr(`option.${t}.label`,""))},explain(e){return e instanceof f?this.tOr(`error.${e.status===403?"FORBIDDEN":e.code}`,this.reword(e.message)):e instanceof Error?e.message:String(e)},confirm(e){this.createNotificationSuccess({message:this.t(e)})},async attempt(e){try{return await e(),!0}catch(t){return this.createNotificationError({message:we(this.explain(t))}),!1}},async runProfile(e,t){let i=this.$route.name,n=await u.run(e,t).catch(o=>{if(!(o instanceof f)||!o.parameters.jobId)throw o;return this.createNotificationInfo({message:we(this.explain(o))}),o.parameters.jobId});this.$router.currentRoute.value.name===i&&await this.$router.push({name:"fujin.shuttle.job",params:{id:n}})}}});var je=`<sw-card position-identifier="fujin-export-columns" :title="t('headers.title')">
    <p class="fujin-intro">{{ t('headers.intro') }}</p>
    <div v-for="(column, index) in columns" :key="index" class="fujin-header-row">
        <fujin-select
            :label="t('headers.column')"
            :value="column.alias"
            :options="choices(column)"
            :search-function="searchOrTyped"
            :disabled="disabled"
            @update:value="change(index, { alias: $event })"
        />
        <sw-text-field
            :name="\`fujin-header-\${index}\`"
            :label="t('grid.header')"
            :value="column.field"
            :disabled="disabled"
            @update:value="change(index, { field: $event ?? '' })"
        />
        <fujin-button :disabled="disabled" @click="remove(index)">{{ t('headers.remove') }}</fujin-button>
    </div>
    <fujin-button small :disabled="disabled || !unused.length" @click="add">{{ t('headers.add') }}</fujin-button>
</sw-card>
`;var ye=Shopware.Component.wrapComponentConfig({template:je,mixins:[r],props:{columns:{type:Array,required:!0},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update:columns"],computed:{unused(){return this.knownColumns.filter(e=>!this.columns.some(({alias:t})=>t===e))}},methods:{searchOrTyped:y,choices(e){return c([e.alias,...this.unused])},add(){this.$emit("update:columns",[...this.columns,{alias:this.unused[0],field:this.unused[0]}])},change(e,t){this.$emit("update:columns",this.columns.map((i,n)=>n===e?{...i,...t}:i))},remove(e){this.$emit("update:columns",this.columns.filter((t,i)=>i!==e))}}});var Qt=[500,2e3,5e3];async function ei(e,t){for(let i of Qt)try{return await e()}catch(n){if(t.aborted||!(n instanceof f&&n.mayPass))throw n;await new Promise(o=>setTimeout(o,i))}return e()}async function xe(e,t,i,n){let o=(await g.status()).chunkSize,s=Math.max(1,Math.ceil(t.size/o)),l=Shopware.Utils.createId();for(let a=0;a<s;a+=1){let p=a*o,w=t.slice(p,p+o),P=new FormData;P.set("uploadId",l),P.set("index",String(a)),P.set("total",String(s)),P.set("fileName",t.name),P.set("file",w,"chunk"),await ei(()=>u.uploadChunk(e,P,{signal:i,onUploadProgress:({loaded:zt})=>n(p+Math.min(zt,w.size))}),i)}}var ke=`<sw-card position-identifier="fujin-file" :title="t('file.title')">
    <p v-if="profile?.file" class="fujin-file">
        <sw-icon name="regular-file-text" size="20px" />
        <strong>{{ serverPath || profile.file.name }}</strong>
        <span class="fujin-muted">{{ formatSize(profile.file.size) }} \xB7 {{ formatTime(profile.file.modifiedAt) }}</span>
    </p>
    <fujin-banner v-else-if="profile?.filePath" variant="warning">
        {{ t('file.missing', { path: profile.filePath }) }}
    </fujin-banner>
    <fujin-banner v-if="refusal" variant="error" :title="t('file.refused', { name: refusal.name })">
        <div v-if="refusal.isAboutEncoding" class="fujin-row fujin-row--spread">
            <span>{{ t('file.notUtf8') }}</span>
            <fujin-button small :disabled="disabled" @click="retryAsWindows(refusal)">{{ t('file.readAsWindows') }}</fujin-button>
        </div>
        <template v-else>{{ refusal.reason }}</template>
    </fujin-banner>

    <div
        v-if="canEdit"
        class="fujin-drop-zone"
        :class="{ 'is--dragged-over': isDraggedOver }"
        @dragover.prevent="isDraggedOver = !disabled"
        @dragleave="isDraggedOver = false"
        @drop.prevent="onDrop"
    >
        <template v-if="transfer">
            <span>{{ t('file.uploading', { name: transfer.name, sent: formatSize(transfer.sent), size: formatSize(transfer.size) }) }}</span>
            <sw-progress-bar :value="transfer.sent" :max-value="transfer.size || 1" />
            <fujin-button small @click="transfer.abort()">{{ t('action.cancel') }}</fujin-button>
        </template>
        <template v-else>
            <span>{{ t(profile?.file ? 'file.dropAnother' : 'file.drop') }}</span>
            <div class="fujin-row">
                <fujin-button small :disabled="disabled" @click="$refs.picker.click()">{{ t('file.pick') }}</fujin-button>
                <fujin-button small :disabled="disabled" @click="showsServerFiles = true">{{ t('file.fromServer') }}</fujin-button>
            </div>
        </template>
        <input ref="picker" type="file" accept=".csv,.tsv,.txt,.xlsx,.json,.jsonl,.ndjson,.xml,.gz,.zip" hidden @change="onPick">
    </div>
    <p v-else-if="!profile?.filePath" class="fujin-muted">{{ t('file.none') }}</p>

    <sw-confirm-modal
        v-if="toConfirm"
        :text="t('file.confirmUnlink', { path: serverPath })"
        @confirm="send(toConfirm)"
        @cancel="toConfirm = null"
        @close="toConfirm = null"
    />
    <fujin-server-files v-if="showsServerFiles" @choose="useServerFile" @close="showsServerFiles = false" />
</sw-card>
`;var Ce=Shopware.Component.wrapComponentConfig({template:ke,mixins:[r],props:{profile:{type:Object,default:null},withSavedProfile:{type:Function,required:!0},disabled:Boolean},emits:["encoding"],data:()=>({transfer:null,refusal:null,toConfirm:null,isDraggedOver:!1,showsServerFiles:!1}),computed:{serverPath(){let e=this.profile?.filePath??"";return e.startsWith("uploads/")?"":e}},beforeUnmount(){this.transfer?.abort()},methods:{onDrop(e){this.isDraggedOver=!1,this.disabled||this.offer(e.dataTransfer?.files[0])},onPick(e){let t=e.target;this.offer(t.files?.[0]),t.value=""},offer(e){e&&this.serverPath?this.toConfirm=e:e&&this.send(e)},async send(e){this.toConfirm=null;let t=new AbortController;this.transfer={name:e.name,size:e.size,sent:0,abort:()=>t.abort()};let{transfer:i}=this;await this.attach(e.name,()=>this.send(e),n=>xe(n,e,t.signal,o=>{i.sent=o}).catch(o=>{if(!t.signal.aborted)throw o})),this.transfer=null},async useServerFile(e){this.showsServerFiles=!1,await this.attach(e.replace(/.*\//,""),()=>this.useServerFile(e),t=>u.useServerFile(t,e))},attach(e,t,i){return this.refusal=null,this.withSavedProfile(e,n=>i(n).catch(o=>{let s=String(o).includes("--encoding=");this.refusal={name:e,reason:this.explain(o),isAboutEncoding:s,retry:t}}))},async retryAsWindows({retry:e}){this.$emit("encoding","windows-1252"),await e()}}});var B=class{constructor(t){this.pauseMs=t}pauseMs;timer;round=0;closed=!1;async start(t){if(this.closed)return;clearTimeout(this.timer);let i=++this.round,n=()=>i===this.round&&!this.closed;await t(n)&&n()&&(this.timer=window.setTimeout(()=>{this.start(t)},this.pauseMs))}close(){this.closed=!0,clearTimeout(this.timer)}};var v=e=>Shopware.Component.wrapComponentConfig({mixins:[r],data:()=>({poller:new B(e),pollFailure:""}),beforeUnmount(){this.poller.close()},methods:{poll(t,i){return this.poller.start(async n=>{try{let o=await t();return this.pollFailure="",n()&&i(o)}catch(o){return this.pollFailure=this.explain(o),o instanceof f&&o.mayPass}})}}});var Se=`<div v-if="status" class="fujin-hints">
    <fujin-banner v-if="!status.extensionLoaded" variant="error" :title="t('hint.extensionTitle')">
        {{ t('hint.extension') }}
    </fujin-banner>
    <fujin-banner v-if="lacksWorker" variant="warning" :title="t('hint.workerTitle')">
        {{ t(status.adminWorker ? 'hint.adminWorker' : 'hint.worker') }}
        <code class="fujin-hints__command">bin/console messenger:consume async low_priority</code>
    </fujin-banner>
</div>
`;var Pe=Shopware.Component.wrapComponentConfig({template:Se,mixins:[v(1e4)],props:{waiting:{type:Boolean,default:null}},data:()=>({status:null}),computed:{lacksWorker(){return this.waiting??(this.status?.waitingJobs??0)>0}},created(){this.poll(g.status,e=>(this.status=e,!0))}});var Te=`<sw-card position-identifier="fujin-import-columns" :title="t('columns.title')">
    <fujin-banner v-if="vanished.length" variant="warning">
        <div class="fujin-row fujin-row--spread">
            <span>{{ t('columns.vanished', { headers: vanished.join(', ') }) }}</span>
            <fujin-button small :disabled="disabled" @click="forgetVanished">{{ t('columns.forget') }}</fujin-button>
        </div>
    </fujin-banner>
    <fujin-banner v-if="preview.stored?.missingKey" variant="info">{{ t('columns.missingKey', { column: preview.stored.missingKey }) }}</fujin-banner>
    <div class="fujin-row">
        <span class="fujin-columns-summary">{{ summary }}</span>
        <fujin-button v-if="rows.some((row) => row.needsNoLook)" small @click="showsAll = !showsAll">
            {{ t(showsAll ? 'columns.showFewer' : 'columns.showAll') }}
        </fujin-button>
        <fujin-button v-if="suggestions.length" small primary :disabled="disabled" @click="assign(suggestions)">
            {{ t('columns.applyAll', { count: suggestions.length }) }}
        </fujin-button>
    </div>
    <sw-data-grid
        v-if="shownRows.length"
        class="fujin-columns fujin-grid"
        :data-source="shownRows"
        :columns="gridColumns('header', 'sample', 'alias', 'state')"
        :show-selection="false"
        :show-actions="false"
        :compact-mode="false"
    >
        <template #column-header="{ item }">
            <span class="fujin-cell" :title="item.header">{{ item.header }}</span>
        </template>
        <template #column-sample="{ item }">
            <span class="fujin-cell fujin-muted" :title="item.sample">{{ item.sample }}</span>
        </template>
        <template #column-alias="{ item }">
            <fujin-select
                size="small"
                :value="item.target"
                :options="item.choices"
                :placeholder="t('columns.choose')"
                :search-function="searchOrTyped"
                :disabled="disabled"
                @update:value="assign([[item.header, $event]])"
            />
        </template>
        <template #column-state="{ item }">
            <fujin-button v-if="item.suggestion" small :disabled="disabled" @click="assign([[item.header, item.suggestion]])">
                {{ t('columns.apply', { column: item.suggestion }) }}
            </fujin-button>
            <sw-label v-else :variant="item.variant" :title="item.feeds" appearance="pill" size="medium">{{ t(\`columns.\${item.state}\`) }}</sw-label>
        </template>
    </sw-data-grid>
</sw-card>
`;var oi={known:"success",ruled:"info",unknown:"warning",ignored:"neutral",twice:"danger"},C=" nothing";function _(e,t){return e.trim().toLowerCase()===t.trim().toLowerCase()}var $e=Shopware.Component.wrapComponentConfig({template:Te,mixins:[r],props:{columns:{type:Array,required:!0},mapping:{type:Object,required:!0},knownColumns:{type:Array,required:!0},preview:{type:Object,required:!0},disabled:Boolean},emits:["assign"],data:()=>({showsAll:!1,touched:[]}),computed:{ignored(){return this.mapping.ignore??[]},vanished(){let e=t=>!this.preview.columns.some(({header:i})=>_(i,t));return this.preview.mappingError?this.ignored.filter(e):[]},rows(){let e=this.preview.columns.map(t=>this.targetOf(t));return this.preview.columns.map((t,i)=>{let{header:n,feeds:o,suggestion:s}=t,l=e[i],a=this.stateOf(t,l,e),p=[l??"",s??"",...this.knownColumns].filter(w=>w&&w!==C);return{id:i,header:n,target:l,state:a,variant:oi[a],feeds:o.join(", "),suggestion:l===null&&a==="unknown"?s:null,needsNoLook:a==="known"&&l===n&&!this.touched.includes(n),sample:this.preview.rows.map(w=>w[i]).find(Boolean)??"",choices:[{value:C,label:this.t("columns.nothing")},...c(p)]}}).filter(({header:t})=>t!==""&&t!=="_error")},shownRows(){return this.rows.filter(({needsNoLook:e})=>this.showsAll||!e)},suggestions(){return this.rows.flatMap(({header:e,suggestion:t})=>t?[[e,t]]:[])},summary(){let e=this.rows.filter(({state:i})=>i==="known"||i==="ruled").length,t=this.rows.length;return this.t(e===t?"columns.allKnown":"columns.someKnown",{known:e,total:t})}},methods:{searchOrTyped:y,targetOf({header:e,field:t}){return this.ignored.some(n=>_(n,e))?C:this.columns.find(n=>_(n.field,e)&&n.alias!==n.field)?.alias||(t===null?null:e)},stateOf({field:e,feeds:t},i,n){return i===C||e===null?t.length?"ruled":i===C?"ignored":"unknown":n.filter(o=>o===i).length>1?"twice":"known"},assign(e){let[t,i]=[this.columns,this.ignored];for(let[n,o]of e){this.touched.push(n),i=[...i.filter(a=>!_(a,n)),...o===C?[n]:[]];let s={field:n,alias:o===C?n:o},l=t.findIndex(({field:a})=>_(a,n));t=l<0?[...t,s]:t.map((a,p)=>p===l?s:a)}this.$emit("assign",{ignore:i},t)},forgetVanished(){this.$emit("assign",{ignore:this.ignored.filter(e=>!this.vanished.includes(e))})}}});var _e=`<sw-card position-identifier="fujin-job-changes" :title="t('changes.title')">
    <div class="fujin-changes">
        <p v-if="!sections.length" class="fujin-empty">{{ t('changes.none') }}</p>
        <div v-else class="fujin-row fujin-row--spread fujin-intro">
            <span>{{ t('changes.intro') }}</span>
            <fujin-button v-if="job.hasChangesFile" small :is-loading="isDownloading" @click="download">{{ t('changes.download') }}</fujin-button>
        </div>
        <table v-for="{ name, groups } in sections" :key="name" :class="\`fujin-changes--\${name}\`">
            <thead>
                <tr>
                    <th scope="col" class="fujin-changes__label">{{ t(\`changes.section.\${name}\`) }}</th>
                    <th scope="col" class="fujin-changes__count">{{ t('changes.count') }}</th>
                    <th scope="col">{{ t('changes.examples') }}</th>
                    <template v-if="name !== 'create'">
                        <th scope="col">{{ t('changes.old') }}</th>
                        <th scope="col">{{ t('changes.new') }}</th>
                    </template>
                </tr>
            </thead>
            <tbody v-for="(group, index) in groups" :key="index">
                <tr v-for="(example, position) in group.examples.length ? group.examples : [null]" :key="position">
                    <template v-if="position === 0">
                        <th scope="rowgroup" :rowspan="group.examples.length || 1">{{ label(group) }}</th>
                        <td class="fujin-changes__count" :rowspan="group.examples.length || 1">{{ formatNumber(group.count) }}</td>
                    </template>
                    <td>{{ example?.key }} <span v-if="example?.row" class="fujin-muted">{{ t('changes.row', { row: example.row }) }}</span></td>
                    <template v-if="name !== 'create'">
                        <td>{{ example?.old }}</td>
                        <td>{{ example?.new }}</td>
                    </template>
                </tr>
            </tbody>
        </table>
    </div>
</sw-card>
`;var si=({action:e})=>["create","update"].includes(e)?e:"outliers",Re=Shopware.Component.wrapComponentConfig({template:_e,mixins:[r],props:{job:{type:Object,required:!0}},data:()=>({isDownloading:!1}),computed:{sections(){return["outliers","create","update"].map(e=>({name:e,groups:(this.job.changes??[]).filter(t=>si(t)===e)})).filter(({groups:e})=>e.length)}},methods:{label({action:e,entity:t,column:i}){let n=this.tOr(`changes.entity.${t}`,this.typeLabel(t));switch(e){case"create":return n;case"update":return`${n}: ${i||this.t("changes.other")}`;default:return`${this.tOr(`changes.action.${e}`,e)}${i?` (${i})`:""}`}},async download(){this.isDownloading=!0,await this.attempt(()=>m.downloadChangesFile(this.job.id)),this.isDownloading=!1}}});var Oe='<div v-if="runs.length" :key="identity" class="fujin-fields fujin-charts">\n    <figure v-for="(chart, name) in charts" :key="name" :class="`fujin-chart--${name}`">\n        <figcaption>{{ t(`history.${name}`) }}</figcaption>\n        <sw-chart type="bar" :height="220" :series="chart.series" :options="chart.options" />\n    </figure>\n</div>\n';var Ee={created:"#37d046",updated:"#189eff",errors:"#de294c"},li={year:void 0,month:"short",day:"numeric"},Fe=Shopware.Component.wrapComponentConfig({template:Oe,mixins:[r],props:{jobs:{type:Array,required:!0}},computed:{runs(){return this.jobs.filter(e=>!this.isActive(e)&&!e.dryRun&&e.duration!==null).reverse()},identity(){return this.runs.map(({id:e})=>e).join()},charts(){let e=Object.keys(Ee);return{duration:{series:[this.series("duration",t=>t.duration??0)],options:this.options(["#758ca3"],this.formatDuration)},changes:{series:e.map(t=>this.series(t,i=>i.transferMode==="export"?0:i.stats[t])),options:this.options(Object.values(Ee),this.formatNumber)}}}},methods:{series(e,t){return{name:this.t(`grid.${e}`),data:this.runs.map(i=>({x:i.id,y:t(i)}))}},options(e,t){let i=new Map(this.runs.map(n=>[n.id,Shopware.Utils.format.date(n.createdAt,li)]));return{colors:e,chart:{stacked:!0,animations:{enabled:!1}},plotOptions:{bar:{columnWidth:`${Math.min(70,12*this.runs.length)}%`}},dataLabels:{enabled:!1},legend:{showForSingleSeries:!0},stroke:{width:0},tooltip:{shared:!0,intersect:!1},xaxis:{type:"category",categories:[...i.keys()],tickAmount:Math.min(3,this.runs.length),labels:{rotate:0,formatter:n=>i.get(n)??""},tooltip:{enabled:!1}},yaxis:{min:0,forceNiceScale:!0,labels:{formatter:t}}}}}});var Ae=`<sw-card position-identifier="fujin-job-log" :title="t('log.title')">
    <fujin-banner v-if="pollFailure" variant="error">{{ pollFailure }}</fujin-banner>
    <div v-if="levels.length" class="fujin-fields">
        <sw-text-field v-model:value="search" name="fujin-log-search" :placeholder="t('log.search')" />
        <fujin-select v-model:value="level" class="fujin-log-level" :options="levels" :placeholder="t('log.allLevels')" clearable />
    </div>
    <p v-if="isCut" class="fujin-intro">{{ t('log.cut') }}</p>
    <sw-data-grid
        v-if="rows.length"
        class="fujin-log fujin-grid"
        :data-source="rows"
        :columns="gridColumns('level', 'message')"
        :show-selection="false"
        :show-actions="false"
    >
        <template #column-level="{ item }">
            <sw-label :variant="item.variant" appearance="pill" size="medium">{{ t(\`level.\${item.level}\`) }}</sw-label>
        </template>
        <template #column-message="{ item }">
            <span class="fujin-log__message">{{ reword(item.message) }}</span>
        </template>
        <template #pagination>
            <sw-pagination v-bind="paging" :total="log.total" @page-change="turnTo" />
        </template>
    </sw-data-grid>
    <p v-else-if="log" class="fujin-empty">{{ t(levels.length ? 'log.noMatch' : 'log.none') }}</p>
</sw-card>
`;var pi={ERROR:"danger",WARNING:"warning",INFO:"info",DEBUG:"neutral"},di=300,Ie=Shopware.Component.wrapComponentConfig({template:Ae,mixins:[v(2e3)],props:{job:{type:Object,required:!0}},data:()=>({log:null,paging:{page:1,limit:25},level:null,search:"",typing:0}),computed:{levels(){return Object.entries(this.log?.levels??{}).filter(([e,t])=>t>0||e===this.level).map(([e,t])=>({value:e,label:`${this.t(`level.${e}`)} (${this.formatNumber(t)})`}))},rows(){return(this.log?.entries??[]).map((e,t)=>({...e,id:t,variant:pi[e.level]}))},isCut(){return!this.isActive(this.job)&&this.log!==null&&this.log.levels.ERROR<this.job.stats.errors}},watch:{"job.status":{handler:"load",immediate:!0},level(){this.turnTo({...this.paging,page:1})},search(){clearTimeout(this.typing),this.typing=window.setTimeout(()=>this.turnTo({...this.paging,page:1}),di)}},methods:{turnTo(e){this.paging=e,this.load()},load(){let e={...this.paging,level:this.level??void 0,search:this.search||void 0};this.poll(()=>m.log(this.job.id,e),t=>(this.log=t,this.isActive(this.job)))}}});var De=`<sw-card position-identifier="fujin-job-progress" :title="title">
    <div class="fujin-progress">
        <div class="fujin-row fujin-row--spread">
            <div class="fujin-row" role="status">
                <fujin-status :job="job" />
                <span>{{ activity }}</span>
            </div>
            <span v-if="job.total || job.processed">{{ rows }}</span>
        </div>
        <sw-progress-bar :value="job.progress" role="progressbar" :aria-valuenow="job.progress" />

        <dl v-for="line in [counts, cleanup].filter(({ length }) => length)" :key="line[0].name" class="fujin-counts">
            <div v-for="{ name, label, value } in line" :key="name" :class="[\`fujin-count--\${name}\`, { 'is--zero': !value }]">
                <dt>{{ label }}</dt>
                <dd>{{ formatNumber(value) }}</dd>
            </div>
        </dl>

        <dl class="fujin-facts">
            <div v-for="(value, name) in facts" :key="name" :class="\`fujin-fact--\${name}\`">
                <dt>{{ t(\`grid.\${name}\`) }}</dt>
                <dd>{{ value }}</dd>
            </div>
        </dl>
    </div>
</sw-card>
`;var fi=["created","updated","noChange","skipped","errors","warnings","empty"],ci=["updated","noChange","skipped"],Ne=Shopware.Component.wrapComponentConfig({template:De,mixins:[r],props:{job:{type:Object,required:!0}},computed:{title(){let e=this.t(this.job.undoes?"undo.label":`mode.${this.job.transferMode??"import"}`);return this.job.dataType===null?e:`${e}: ${this.typeLabel(this.job.dataType)}`},activity(){let{status:e,phase:t,phaseDone:i,phaseTotal:n}=this.job;if(e==="waiting"||e==="pending")return this.t(e==="waiting"?"phase.inLine":"phase.waiting");if(!this.isActive(this.job)||t===null)return"";let o=n>0&&["fetching","resolving","media","reindexing","delivering"].includes(t);return this.t(`phase.${t}`)+(o?` (${Math.floor(100*i/n)} %)`:"")},rows(){let[e,t]=[this.formatNumber(this.job.processed),this.formatNumber(this.job.total)];return this.job.total>0?this.t("job.rowsOf",{processed:e,total:t}):this.t("job.rows",{processed:e})},counts(){let{job:e}=this,t=fi.filter(o=>o!=="skipped"||e.stats.skipped>0);return(e.transferMode!=="export"&&e.status!=="no_new_file"?e.undoes?ci:t:[]).map(o=>({name:o,label:this.t(`grid.${$(e,o)}`),value:e.stats[o]}))},cleanup(){return Object.entries(this.job.cleanup??{}).map(([e,t])=>({name:e,label:this.t(`grid.${$(this.job,e)}`),value:t}))},facts(){let{job:e}=this;return{duration:this.formatDuration(e.duration),rate:e.rate?this.t("job.rate",{rate:this.formatNumber(e.rate)}):"\u2013",...this.isActive(e)&&{remaining:this.formatDuration(e.remaining)},createdAt:this.formatTime(e.createdAt),startedBy:this.starter(e),file:e.fileName??"\u2013"}}}});var Me=`<div class="fujin-verdict">
    <fujin-banner v-if="job.dryRun" variant="info">
        <div class="fujin-row fujin-row--spread">
            <span>{{ t('job.dryRun') }}</span>
            <fujin-button
                v-if="canFollow && !reasons.length"
                small
                primary
                :disabled="!canRun"
                :is-loading="task === 'run'"
                @click="start('run', { dryRun: false })"
            >{{ t('job.runForReal') }}</fujin-button>
        </div>
    </fujin-banner>
    <fujin-banner v-if="reasons.length" :variant="job.dryRun ? 'warning' : 'error'" :title="t(job.dryRun ? 'verdict.wouldStop' : 'verdict.stopped')">
        <div class="fujin-row fujin-row--spread">
            <div>
                <p v-for="line in reasons" :key="line">{{ line }}</p>
                <p v-if="isPushed && job.dryRun">{{ t('verdict.pushed') }}</p>
            </div>
            <div v-if="canFollow || isPushed && !job.dryRun" class="fujin-row">
                <fujin-button v-if="canFollow && !job.dryRun" small :disabled="!canRun" :is-loading="task === 'preview'" @click="start('preview', { dryRun: true })">
                    {{ t('action.dryRun') }}
                </fujin-button>
                <fujin-button small critical :disabled="!canRun" :is-loading="task === 'override'" @click="isAsking = true">{{ t('verdict.override') }}</fujin-button>
            </div>
        </div>
    </fujin-banner>
    <sw-confirm-modal
        v-if="isAsking"
        :title="t('verdict.override')"
        :text="[...reasons, t('verdict.confirm')].join(' ')"
        @confirm="override"
        @cancel="isAsking = false"
        @close="isAsking = false"
    />
</div>
`;var Le=Shopware.Component.wrapComponentConfig({template:Me,mixins:[r],props:{job:{type:Object,required:!0}},emits:["resumed"],data:()=>({task:"",isAsking:!1}),computed:{isPushed(){return this.job.startedBy?.kind==="push"},canFollow(){return!!this.job.profileId&&!this.isPushed&&(!this.job.dryRun||this.job.status==="finished")},reasons(){return this.job.limits.map(e=>this.reason(e))}},methods:{reason({limit:e,count:t,of:i,percent:n,message:o}){let s={count:this.formatNumber(t),of:this.formatNumber(i),percent:n};return this.tOr(`limit.${e}`,"")?this.t(`limit.${e}`,s):o},async start(e,t){Object.assign(this,{task:e,isAsking:!1}),await this.attempt(()=>this.runProfile(this.job.profileId??"",t)),this.task=""},override(){let e=Object.fromEntries(this.job.limits.map(({limit:t,count:i})=>[t,i]));return this.isPushed?this.resume(e):this.start("override",{dryRun:!1,confirmed:e})},async resume(e){Object.assign(this,{task:"override",isAsking:!1}),await this.attempt(()=>m.resume(this.job.id,{confirmed:e})),this.task="",this.$emit("resumed")}}});var Je=["expression","value","headers","tree"],gi=0;function G(e){return String(typeof e=="boolean"?Number(e):e??"")}function bi(e){return e.from===void 0?e.value===void 0?"expression":"value":e.tree?"tree":"headers"}function Y(e="",t={}){let i=typeof t=="string"?{from:t}:t;return{id:++gi,column:e,kind:bi(i),headers:[i.from??[]].flat(),renames:typeof i.from=="string",join:i.join??" ",treeId:i.tree?.id??"",treeParent:i.tree?.parent??"",value:G(i.value),expression:i.expression??"",values:Object.entries(i.values??{}).map(([n,o])=>[n,G(o)]),unlisted:i.unlisted??"keep",default:G(i.default)}}function vi({kind:e,headers:t,renames:i,join:n,treeId:o,treeParent:s,value:l,expression:a}){let p=t.at(0);return{expression:a.trim()?{expression:a}:null,value:l.trim()?{value:l}:null,headers:p?t.length>1?{from:t,join:n}:{from:i?p:t}:null,tree:p&&o&&s?{from:p,tree:{id:o,parent:s}}:null}[e]}function z(e){let t=e.column?vi(e):null;if(t===null||e.kind==="value")return t;let i=e.values.filter(([n])=>n.trim());return{...t,...i.length?{values:Object.fromEntries(i),unlisted:e.unlisted}:{},...e.default?{default:e.default}:{}}}function Be(e){let t=Object.entries(e).filter(([,i])=>Object.keys(i??{}).length);return t.length?Object.fromEntries(t):void 0}function q({value:e,clears:t,error:i},n){return i||t?n(i?"preview.error":"preview.clears"):typeof e=="boolean"?n(e?"preview.yes":"preview.no"):e??""}function ze(e){let t=/^(and|or|not|in|is|if|else|true|false|none|row)$/i.test(e);return/^[\p{L}_][\p{L}\d_]*$/u.test(e)&&!t?e:`row['${e.replace(/['\\]/g,"\\$&")}']`}var qe=`<div class="fujin-mapping" :aria-busy="String(isStale)">
    <fujin-import-columns
        :columns="draft.columns"
        :mapping="mapping"
        :known-columns="knownColumns"
        :preview="preview"
        :disabled="disabled"
        @assign="change"
    />
    <fujin-mapping-rules
        :mapping="mapping"
        :preview="preview"
        :known-columns="knownColumns"
        :disabled="disabled"
        @update="change"
    />
    <fujin-preview :preview="preview" :failure="failure" />
</div>
`;var ji=400,Ue=Shopware.Component.wrapComponentConfig({template:qe,mixins:[r],props:{profileId:{type:String,required:!0},draft:{type:Object,required:!0},savedPreview:{type:Object,required:!0},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update:draft"],data(){return{preview:this.savedPreview,failure:"",timer:0,changes:0,isStale:!1}},computed:{mapping(){return this.draft.options.mapping??{}},setup(){return JSON.stringify([this.draft.dataType,this.draft.options,this.draft.columns])}},watch:{savedPreview(e){this.cancel(),Object.assign(this,{preview:e,failure:"",isStale:!1})},setup(){this.cancel(),this.isStale=!0,this.timer=window.setTimeout(()=>{this.refresh()},ji)}},beforeUnmount(){this.cancel()},methods:{cancel(){window.clearTimeout(this.timer),this.changes+=1},async refresh(){let{changes:e}=this,t=await u.previewDraft(this.profileId,this.draft).then(i=>({preview:i,failure:""}),i=>({failure:this.explain(i)}));e===this.changes&&Object.assign(this,t,{isStale:!1})},change(e,t){let i={...this.draft.options,mapping:Be({...this.mapping,...e})};this.$emit("update:draft",{...this.draft,options:i,columns:t??this.draft.columns})}}});var Ke=`<section class="fujin-rule">
    <div class="fujin-rule__fields">
        <fujin-select
            class="fujin-rule__column"
            :label="t('rules.column')"
            :value="form.column || null"
            :options="columnChoices"
            :placeholder="t('columns.choose')"
            :search-function="searchOrTyped"
            :disabled="disabled"
            @update:value="change({ column: $event })"
        />
        <fujin-select class="fujin-rule__kind" :label="t('rules.source')" :value="form.kind" :options="kindChoices" :disabled="disabled" @update:value="change({ kind: $event })" />
        <sw-text-field
            v-if="form.kind === 'value'"
            class="fujin-rule__value"
            :name="\`fujin-value-\${form.id}\`"
            :label="t('rules.value')"
            :value="form.value"
            :disabled="disabled"
            @update:value="change({ value: $event ?? '' })"
        />
        <template v-else>
            <sw-text-field
                class="fujin-rule__default"
                :name="\`fujin-default-\${form.id}\`"
                :label="t('rules.default')"
                :placeholder="t('rules.defaultPlaceholder')"
                :value="form.default"
                :disabled="disabled"
                @update:value="change({ default: $event ?? '' })"
            />
            <template v-if="form.kind === 'expression'">
                <sw-text-field
                    class="fujin-code fujin-rule__expression"
                    :name="\`fujin-expression-\${form.id}\`"
                    :label="t('rules.kind.expression')"
                    :value="form.expression"
                    :disabled="disabled"
                    @update:value="change({ expression: $event ?? '' })"
                />
                <fujin-select
                    :key="form.expression"
                    class="fujin-rule__insert"
                    :label="t('rules.insert')"
                    :options="headerChoices"
                    :placeholder="t('columns.choose')"
                    :disabled="disabled"
                    @update:value="insert"
                />
            </template>
            <template v-else>
                <fujin-select
                    v-for="(header, position) in form.kind === 'headers' && form.headers.length ? [...form.headers, null] : [form.headers[0]]"
                    :key="\`\${position} \${header}\`"
                    class="fujin-rule__header"
                    :label="t(position ? 'rules.nextHeader' : 'grid.header')"
                    :value="header"
                    :options="headerChoices"
                    :placeholder="t('columns.choose')"
                    :clearable="position > 0 && !!header"
                    :disabled="disabled"
                    @update:value="setHeader(position, $event)"
                />
                <sw-text-field
                    v-if="form.kind === 'headers' && form.headers.length > 1"
                    class="fujin-rule__join"
                    :name="\`fujin-join-\${form.id}\`"
                    :label="t(form.join === ' ' ? 'rules.joinBySpace' : 'rules.join')"
                    :value="form.join"
                    :disabled="disabled"
                    @update:value="change({ join: $event ?? '' })"
                />
                <fujin-select
                    v-for="key in form.kind === 'tree' ? ['treeId', 'treeParent'] : []"
                    :key="key"
                    :label="t(\`rules.\${key}\`)"
                    :value="form[key] || null"
                    :options="headerChoices"
                    :placeholder="t('columns.choose')"
                    :disabled="disabled"
                    @update:value="change({ [key]: $event })"
                />
            </template>
        </template>
    </div>
    <fujin-value-table v-if="form.kind !== 'value' && form.values.length" :form="form" :disabled="disabled" @update="change" />
    <div class="fujin-row">
        <fujin-button v-if="form.kind !== 'value'" small :disabled="disabled" @click="change({ values: [...form.values, ['', '']] })">
            {{ t('rules.addValue') }}
        </fujin-button>
        <span v-if="problem" class="fujin-rule__note fujin-muted">{{ t(\`rules.\${problem}\`) }}</span>
        <span v-else-if="mistake" class="fujin-rule__note fujin-mistake">{{ mistake }}</span>
        <span v-else class="fujin-rule__note fujin-rule__results fujin-muted">{{ results.length ? \`\${t('rules.gives')} \${results.join(' \xB7 ')}\` : '' }}</span>
        <fujin-button small :disabled="disabled" @click="$emit('remove')">{{ t('rules.remove') }}</fujin-button>
    </div>
</section>
`;var He=Shopware.Component.wrapComponentConfig({template:Ke,mixins:[r],props:{form:{type:Object,required:!0},problem:{type:String,default:null},mistake:{type:String,default:""},results:{type:Array,required:!0},headers:{type:Array,required:!0},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update","remove"],computed:{kindChoices(){return Je.map(e=>({value:e,label:this.t(`rules.kind.${e}`)}))},columnChoices(){return c([this.form.column,...this.knownColumns].filter(Boolean))},headerChoices(){return c([...this.headers,...this.form.headers,this.form.treeId,this.form.treeParent].filter(Boolean))}},methods:{searchOrTyped:y,change(e){this.$emit("update",{...this.form,...e})},setHeader(e,t){let i=[...this.form.headers];i[e]=t??"",this.change({headers:i.filter(Boolean)})},insert(e){this.change({expression:`${this.form.expression.trimEnd()} ${ze(e)}`.trimStart()})}}});var We=`<sw-card position-identifier="fujin-mapping-rules" :title="t('rules.title')">
    <p class="fujin-intro">{{ t('rules.intro') }}</p>
    <fujin-mapping-rule
        v-for="form in forms"
        :key="form.id"
        :form="form"
        :problem="problem(form)"
        :mistake="mistakeIn(\`column \${JSON.stringify(form.column)}\`)"
        :results="results(form)"
        :headers="headers"
        :known-columns="unusedColumns(form)"
        :disabled="disabled"
        @update="replace(form, $event)"
        @remove="replace(form)"
    />
    <div class="fujin-row fujin-rules__actions">
        <fujin-button small :disabled="disabled" @click="add">{{ t('rules.add') }}</fujin-button>
        <fujin-button small @click="showsHelp = !showsHelp">{{ t(showsHelp ? 'rules.hideHelp' : 'rules.showHelp') }}</fujin-button>
    </div>
    <dl v-if="showsHelp" class="fujin-examples">
        <template v-for="(example, name) in examples" :key="name">
            <dt class="fujin-code">{{ example }}</dt>
            <dd>{{ t(\`rules.example.\${name}\`) }}</dd>
        </template>
    </dl>
    <sw-text-field
        class="fujin-code fujin-filter"
        name="fujin-filter"
        :label="t('rules.filter')"
        :placeholder="t('rules.filterPlaceholder')"
        :value="mapping.filter ?? ''"
        :disabled="disabled"
        @update:value="$emit('update', { filter: $event ?? '' })"
    />
    <p v-if="mistakeIn('filter')" class="fujin-mistake fujin-filter-mistake">{{ mistakeIn('filter') }}</p>
</sw-card>
`;var ki={margin:"(cost * 1.4)|round(2)",text:"brand|upper ~ ' ' ~ title",replace:"code|replace('-', '')",split:"colors|split(',')|join('|')",condition:"'Sale' if discount > 0 else 'Regular'",date:"launch|parse_date('%m/%d/%Y')",header:"row['Weight (g)'] / 1000"},Ve=Shopware.Component.wrapComponentConfig({template:We,mixins:[r],props:{mapping:{type:Object,required:!0},preview:{type:Object,required:!0},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update"],data(){return{forms:Object.entries(this.mapping.columns??{}).map(([t,i])=>Y(t,i)),examples:ki,showsHelp:!1}},computed:{headers(){return this.preview.columns.map(({header:e})=>e).filter(Boolean)}},methods:{mistakeIn(e){return this.preview.mappingError?.split(`mapping is not valid: ${e}: `)[1]??""},results(e){let{columns:t=[],rows:i=[]}=this.preview.stored??{},o=i.filter(({skipped:s})=>!s).map(s=>s.cells[t.indexOf(e.column)]??{}).map(s=>q(s,this.t)).filter(Boolean);return[...new Set(o)].slice(0,3)},unusedColumns(e){return this.knownColumns.filter(t=>!this.forms.some(i=>i!==e&&i.column===t))},problem(e){let t=this.forms.find(i=>i.column===e.column&&z(i));return z(e)?t===e?null:"twice":"unfinished"},add(){this.forms.push(Y())},replace(e,...t){this.forms.splice(this.forms.indexOf(e),1,...t);let i=this.forms.filter(n=>!this.problem(n)).map(n=>[n.column,z(n)]);this.$emit("update",{columns:Object.fromEntries(i)})}}});async function Ge(e){return(await h("/next-runs",e)).runs}var U={list:async e=>(await h(`/profile/${e}/key`)).keys,create:(e,t)=>d(`/profile/${e}/key`,{name:t}),revoke:(e,t)=>J(`/profile/${e}/key/${t}`)};var Ye=`<div class="fujin-next-runs">
    <p v-if="failure" class="fujin-mistake">{{ failure }}</p>
    <p v-else-if="runs?.length === 0" class="fujin-mistake">{{ t('schedule.past') }}</p>
    <template v-else-if="runs">
        <strong>{{ t('schedule.nextRuns') }}</strong>
        <ol>
            <li v-for="run in runs" :key="run">{{ run }}</li>
        </ol>
    </template>
</div>
`;var Si=300,Ze=Shopware.Component.wrapComponentConfig({template:Ye,mixins:[r],props:{schedule:{type:Object,required:!0},isDate:Boolean},data:()=>({runs:null,failure:"",timer:0}),watch:{schedule:{immediate:!0,handler(){window.clearTimeout(this.timer),this.timer=window.setTimeout(()=>{this.refresh()},Si)}}},beforeUnmount(){window.clearTimeout(this.timer)},methods:{async refresh(){let{schedule:e}=this,t={weekday:"short",month:"short",timeZone:e.timeZone,timeZoneName:"short"},i=await Ge(e).then(n=>({runs:n.map(o=>Shopware.Utils.format.date(o,t)),failure:""}),n=>({runs:null,failure:this.mistake(n)}));e===this.schedule&&Object.assign(this,i)},mistake(e){let t=e instanceof f?e.parameters.field:void 0;return t!==void 0&&t!=="schedule.timeZone"?this.t(this.isDate?"schedule.wrongDate":"schedule.wrongCron"):this.explain(e)}}});var Xe=`<div :class="\`fujin-option--\${field.name}\`">
    <sw-text-field v-if="control === 'text'" v-bind="shared" :value="value ?? ''" @update:value="$emit('update:value', $event)" />
    <sw-number-field
        v-else-if="control === 'number'"
        v-bind="shared"
        number-type="int"
        :allow-empty="true"
        :min="field.min"
        :max="field.max"
        :value="value === null || value === '' ? null : Number(value)"
        @update:value="$emit('update:value', $event)"
    />
    <sw-entity-single-select
        v-else-if="control === 'entity'"
        v-bind="shared"
        :entity="field.entity"
        :value="value || null"
        :label-callback="entityLabel"
        :highlight-search-term="false"
        show-clearable-button
        @update:value="$emit('update:value', $event)"
    />
    <sw-multi-select
        v-else-if="control === 'columns' || control === 'locales'"
        v-bind="shared"
        :placeholder="list.length ? '' : shared.placeholder"
        :value="list"
        :options="choices"
        :search-function="control === 'columns' ? searchOrTyped : undefined"
        :highlight-search-term="false"
        @update:value="$emit('update:value', $event)"
    />
    <fujin-select
        v-else
        v-bind="shared"
        :value="value"
        :options="choices"
        :search-function="control === 'key' ? searchOrTyped : undefined"
        clearable
        @update:value="$emit('update:value', $event)"
    />
</div>
`;var Ti={".":"point",",":"comma",";":"semicolon","|":"bar"},Qe=Shopware.Component.wrapComponentConfig({template:Xe,mixins:[r],props:{field:{type:Object,required:!0},value:{type:[String,Number,Boolean,Array],default:null},defaultValue:{type:[String,Number,Boolean],default:null},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update:value"],data:()=>({languages:[]}),computed:{control(){let{kind:e}=this.field;return e==="entity"&&!!this.value&&!/^[0-9a-f]{32}$/.test(String(this.value))?"text":e},list(){return Array.isArray(this.value)?this.value:String(this.value??"").split(",").filter(Boolean)},choices(){switch(this.field.kind){case"flag":return[!0,!1].map(e=>({value:e,label:this.t(`options.${String(e)}`)}));case"choice":return this.field.choices.map(e=>({value:e,label:this.text(Ti[e]??e)}));case"key":return[...this.field.choices.map(e=>({value:e,label:this.text(e)})),...c([...this.knownColumns,String(this.value)].filter(e=>e.startsWith("custom.")))];case"locales":return[{value:"all",label:this.text("all")},...this.languages];default:return c([...this.knownColumns,...this.list])}},shared(){let e=this.choices.find(({value:t})=>t===this.defaultValue)?.label??this.defaultValue;return{name:`fujin-option-${this.field.name}`,label:this.text("label"),helpText:this.text("help")||void 0,placeholder:e===null?this.text("blank"):this.t("options.default",{value:String(e)}),disabled:this.disabled}}},async created(){this.field.kind==="locales"&&await this.attempt(()=>this.loadLanguages())},methods:{searchOrTyped:y,text(e){return this.tOr(`option.${this.field.name}.${e}`,"")},entityLabel(e){return e?.translated.breadcrumb?.join(" > ")??e?.translated.name??""},async loadLanguages(){let e=new Shopware.Data.Criteria(1,100).addAssociation("translationCode"),t=await Shopware.Service("repositoryFactory").create("language").search(e);this.languages=[...t].flatMap(({name:i,translationCode:n})=>n?[{value:n.code,label:`${i} (${n.code})`}]:[])}}});var E=["product","product_variants","inventory","product_extra"],A=["product","product_variants"],R=[...A,"inventory"],et=["category","entities_metadata","rules"],tt=["product_number","id","ean"],$i=[...A,"product_extra","category","entities_metadata"],Z=["product","category"],it=[",",";","tab","|"],F=["product","product_variants","category"],K=(e,t)=>({name:e,kind:"number",min:1,max:t,only:F,advanced:!0}),O=(e,t,i)=>({name:e,kind:"number",min:t,max:i,fallback:i,only:E,advanced:!0}),S=(e,...t)=>({name:e,kind:"flag",only:t,advanced:!0}),b=(e,t,i)=>({name:e,kind:"choice",choices:t,fallback:t[0],...i}),_i=({cleanup:e})=>e==="delete",nt={name:"parentCategory",kind:"entity",entity:"category",only:Z},ot=[{name:"listDelimiter",kind:"text",advanced:!0},{name:"categoryPathDelimiter",kind:"text",only:Z,advanced:!0},{name:"batchSize",kind:"number",min:1,fallback:500,advanced:!0}],Ri={import:[nt,b("lists",["replace","add"],{only:["product","product_variants"]}),{name:"matchBy",kind:"key",choices:tt,fallback:tt[0],only:R},b("mode",["both","create","update"],{only:[...A,...et]}),{name:"mode",kind:"choice",choices:["update"],only:["inventory","product_extra"]},{name:"setOnCreate",kind:"columns",only:[...A,...et]},{name:"newActive",kind:"flag",only:A},{name:"newCategory",kind:"entity",entity:"category",only:["product"]},{name:"newSalesChannel",kind:"entity",entity:"sales_channel",only:["product"]},{name:"feed",kind:"text",only:R},{name:"cleanup",kind:"choice",choices:["deactivate","delete"],only:R},{name:"maxMissing",kind:"number",min:0,max:100,fallback:20,only:R,needs:({cleanup:e})=>!!e},{name:"deleteAfter",kind:"number",min:0,max:3650,fallback:30,only:R,needs:_i},b("stock",["absolute","minus-open-orders"],{only:["inventory"]}),{name:"encoding",kind:"text",fallback:"UTF-8"},{name:"decimalMark",kind:"choice",choices:[".",","]},{name:"dateOrder",kind:"choice",choices:["dmy","mdy"]},{name:"sheet",kind:"text"},{name:"recordPath",kind:"text"},{name:"format",kind:"choice",choices:["csv","xlsx","json","jsonl","xml"],advanced:!0},{name:"delimiter",kind:"choice",choices:it,advanced:!0},S("autoCreateCategories",...Z),S("autoCreateManufacturers","product","product_variants"),S("autoCreatePropertyOptions","product","product_variants","product_extra"),S("autoCreateCustomFields","product","product_variants","product_extra"),S("autoCreateVariantParents","product_variants"),b("origin",["auto","fujin","shopware"],{only:$i,advanced:!0}),S("mediaDownload",...F),S("mediaRecheck",...F),b("mediaImportMode",["native","filesaver","worker"],{only:F,advanced:!0}),b("mediaThumbnails",["queued","sync","none"],{only:F,advanced:!0}),K("mediaConnections",64),K("mediaTimeout",600),K("mediaMaxSize",4e3),K("mediaWorkers",64),O("maxPriceJumps",0,20),O("maxDeactivated",0,20),O("priceFall",1,50),O("priceRise",1,900),O("limitsFrom",1,100),{name:"maxFailed",kind:"number",min:0,max:100,advanced:!0},b("reindex",["auto","full","none"],{advanced:!0}),...ot,{name:"concurrency",kind:"number",min:1,max:64,advanced:!0},{name:"syncRowThreshold",kind:"number",min:0,advanced:!0}],export:[{name:"exportFormat",kind:"choice",choices:["csv","xlsx","jsonl"]},{name:"columns",kind:"columns"},{name:"locales",kind:"locales"},{name:"salesChannel",kind:"entity",entity:"sales_channel",only:[...E,"category"]},{name:"category",kind:"entity",entity:"category",only:[...E,"category"]},{name:"manufacturer",kind:"entity",entity:"product_manufacturer",only:E},{name:"changedSince",kind:"text",only:[...E,"category","entities_metadata","rules"]},b("exportDelimiter",it,{advanced:!0}),b("exportDecimalMark",[".",","],{advanced:!0}),b("exportEncoding",["utf-8","utf-8-bom","windows-1252"],{advanced:!0}),b("exportLineEnd",["lf","crlf"],{advanced:!0}),{...nt,advanced:!0},...ot]};function T(e,t,i){return i==null||i===""||Array.isArray(i)&&i.length===0?Object.fromEntries(Object.entries(e).filter(([o])=>o!==t)):{...e,[t]:i}}function I(e,t){return Ri[e].filter(({only:i})=>i?.includes(t)??!0)}var rt=`<sw-card position-identifier="fujin-options" :title="t('options.title')">
    <p class="fujin-intro">{{ t('options.intro') }}</p>
    <div class="fujin-fields">
        <fujin-option
            v-for="field in fields"
            :key="field.name"
            :field="field"
            :value="draft.options[field.name]"
            :default-value="defaults[field.name] ?? field.fallback"
            :known-columns="knownColumns"
            :disabled="disabled"
            @update:value="set(field.name, $event)"
        />
    </div>
    <fujin-button small @click="showsAll = !showsAll">{{ t(showsAll ? 'options.showFewer' : 'options.showAll') }}</fujin-button>
</sw-card>
`;var st=Shopware.Component.wrapComponentConfig({template:rt,mixins:[r],props:{draft:{type:Object,required:!0},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update:options"],data(){let{transferMode:e,dataType:t,options:i}=this.draft;return{defaults:{},showsAll:I(e,t).some(({name:o,advanced:s})=>s&&o in i)}},computed:{fields(){return I(this.draft.transferMode,this.draft.dataType).filter(({advanced:e,needs:t})=>(this.showsAll||!e)&&(t?.(this.draft.options)??!0))}},async created(){await this.attempt(async()=>{let[e,t]=await Promise.all([g.status(),g.storefrontRoot()]);this.defaults={...e.defaults,syncRowThreshold:e.syncRowThreshold,parentCategory:t.name}})},methods:{set(e,t){this.$emit("update:options",T(this.draft.options,e,t))}}});var D={test:(e,{transferMode:t,options:i})=>d("/test-connection",{id:e,transferMode:t,options:i}),sample:e=>d(`/profile/${e}/source/sample`),forget:(e,t)=>d(`/profile/${e}/source/forget`,{name:t})};var X={import:"source",export:"target"},N={local:["erp/",[]],https:["https://erp.example/feeds/",["user","password","token","tokenHeader"]],sftp:["sftp://erp.example/feeds/",["user","password","privateKey","fingerprint"]],ftps:["ftps://erp.example/feeds/",["user","password","fingerprint"]],ftp:["ftp://erp.example/feeds/",["user","password"]],s3:["s3://bucket/feeds/",["user","password","endpoint","region"]]},at={stableSeconds:{min:0,max:3600},waitSeconds:{min:0,max:3600},timeout:{min:1,max:600},maxSize:{min:1,max:4e3}};function j({transferMode:e,options:t}){let i=t[X[e]];return i&&typeof i=="object"?i:null}function Q(e){let t=/^(\w+):\/\//.exec(e)?.[1].replace(/^http$/,"https")??"";return Object.hasOwn(N,t)?t:null}function ee(e,t){let i=e==="https",n=t==="import"?["marker",...i?[]:["archive"],"stableSeconds","waitSeconds","maxSize"]:[i?"method":"marker"];return[...N[e][1],...n,"timeout"]}var lt=`<sw-card position-identifier="fujin-place" class="fujin-place" :title="t(\`place.\${role}.title\`)">
    <fujin-select
        class="fujin-place-kind"
        :label="t(\`place.\${role}.kind\`)"
        :value="place ? kind : 'none'"
        :options="kinds"
        :disabled="disabled"
        @update:value="choose"
    />
    <template v-if="place">
        <sw-text-field
            name="fujin-place-url"
            :label="t(kind === 'local' ? 'place.path' : 'place.url')"
            :help-text="t(\`place.\${role}.\${kind === 'https' ? 'linkHelp' : 'urlHelp'}\`, { date: '{date}', time: '{time}', secret: '{FUJIN_SECRET_\u2026}' })"
            :placeholder="example"
            :value="url"
            :disabled="disabled"
            required
            @update:value="set('url', $event)"
        />
        <p class="fujin-intro fujin-place__example">{{ t('place.example', { example }) }}</p>
        <div class="fujin-fields">
            <template v-for="{ key, range, props } in fields" :key="key">
                <sw-number-field
                    v-if="range"
                    v-bind="{ ...props, ...range }"
                    number-type="int"
                    :allow-empty="true"
                    :value="place[key] ?? null"
                    :disabled="disabled"
                    @update:value="set(key, $event)"
                />
                <sw-text-field v-else v-bind="props" :value="place[key] ?? ''" :disabled="disabled" @update:value="set(key, $event)" />
            </template>
        </div>
        <fujin-place-test :draft="draft" :profile-id="profileId" :disabled="disabled" @trust="set('fingerprint', $event)">
            <fujin-button v-if="role === 'source'" small :disabled="disabled" @click="sample">{{ t('place.sample') }}</fujin-button>
        </fujin-place-test>
        <p v-if="role === 'source'" class="fujin-intro fujin-place__note">{{ t('place.sampleNote') }}</p>
    </template>
</sw-card>
`;var Fi={password:"FUJIN_SECRET_ERP",privateKey:"FUJIN_SECRET_ERP_KEY",token:"FUJIN_SECRET_ERP_TOKEN",accessKey:"FUJIN_SECRET_S3_ID",secretKey:"FUJIN_SECRET_S3_KEY"},Ai={user:"accessKey",password:"secretKey"},ut=Shopware.Component.wrapComponentConfig({template:lt,mixins:[r],props:{draft:{type:Object,required:!0},profileId:{type:String,default:void 0},withSavedProfile:{type:Function,required:!0},disabled:Boolean},emits:["update:options"],data:()=>({chosenKind:"local"}),computed:{role(){return X[this.draft.transferMode]},place(){return j(this.draft)},url(){return String(this.place?.url??"")},kind(){return Q(this.url)??this.chosenKind},kinds(){let e=Object.keys(N).map(t=>({value:t,label:this.t(`place.kind.${t}`)}));return[{value:"none",label:this.t(`place.${this.role}.none`)},...e]},example(){let e=this.kind==="https"?"products.csv":"products-*.csv";return N[this.kind][0]+(this.role==="source"?e:"products-{date}.csv")},fields(){return ee(this.kind,this.draft.transferMode).map(e=>{let t=(this.kind==="s3"?Ai[e]:void 0)??e,i=l=>this.tOr(`place.${this.role}.${t}.${l}`,this.tOr(`place.field.${t}.${l}`,"")),n=Fi[t],o=n?this.t("place.example",{example:n}):i("blank"),s=[n&&this.t("place.secretHelp"),i("help")].filter(Boolean).join(" ");return{key:e,range:at[e],props:{name:`fujin-place-${e}`,label:i("label"),helpText:s||void 0,placeholder:o}}})}},watch:{kind:{immediate:!0,handler(e){this.chosenKind=e}},role(e,t){this.$emit("update:options",this.optionsWithout(t))}},methods:{choose(e){if(e==="none"){this.$emit("update:options",this.optionsWithout(this.role));return}this.chosenKind=e,this.set("url",e==="local"?"":`${e}://`)},set(e,t){let{url:i="",...n}={...this.place,[e]:typeof t=="string"?t.trim():t},o=ee(Q(String(i))??this.chosenKind,this.draft.transferMode),s=Object.entries(n).filter(([l,a])=>o.includes(l)&&(a??"")!=="");this.$emit("update:options",{...this.draft.options,[this.role]:{url:i,...Object.fromEntries(s)}})},optionsWithout(e){return Object.fromEntries(Object.entries(this.draft.options).filter(([t])=>t!==e))},sample(){return this.withSavedProfile("",D.sample)}}});var pt=`<div class="fujin-place-test">
    <div class="fujin-row">
        <fujin-button small :disabled="disabled || isTesting" :is-loading="isTesting" @click="test">{{ t('place.test') }}</fujin-button>
        <slot></slot>
    </div>
    <fujin-banner v-if="result?.fingerprint" variant="warning" :title="t('place.stranger')">
        <p>{{ result.error }}</p>
        <div class="fujin-row fujin-row--spread">
            <span>{{ t('place.compare') }}</span>
            <fujin-button small :disabled="disabled" @click="trust(result.fingerprint)">{{ t('place.trust') }}</fujin-button>
        </div>
    </fujin-banner>
    <fujin-banner v-else-if="result?.error" variant="error" :title="t('place.failed')">{{ result.error }}</fujin-banner>
    <fujin-banner v-else-if="result" variant="success">{{ t('place.works') }} {{ verdict }}</fujin-banner>
    <div v-if="rows.length" class="fujin-grid">
        <sw-data-grid
            :data-source="rows"
            :columns="gridColumns('file', 'size', 'modifiedAt', 'status')"
            :show-selection="false"
            :show-actions="false"
        >
            <template #column-file="{ item }"><span class="fujin-cell" :title="item.name">{{ item.name }}</span></template>
            <template #column-size="{ item }">{{ item.size === null ? '\u2013' : formatSize(item.size) }}</template>
            <template #column-modifiedAt="{ item }">{{ item.modifiedAt ? formatTime(item.modifiedAt) : '\u2013' }}</template>
            <template #column-status="{ item }">
                <div class="fujin-row">
                    <span>{{ t(\`place.state.\${item.state}\`) }}</span>
                    <fujin-button v-if="item.state === 'taken'" small :disabled="disabled" @click="forget(item.name)">{{ t('place.forget') }}</fujin-button>
                </div>
            </template>
        </sw-data-grid>
    </div>
    <p v-if="result && result.total > rows.length" class="fujin-muted">{{ t('place.more', { count: formatNumber(result.total - rows.length) }) }}</p>
</div>
`;var dt=Shopware.Component.wrapComponentConfig({template:pt,mixins:[r],props:{draft:{type:Object,required:!0},profileId:{type:String,default:void 0},disabled:Boolean},emits:["trust"],data:()=>({latest:null,isTesting:!1}),computed:{settings(){return JSON.stringify(Object.entries(j(this.draft)??{}).sort())},result(){return this.latest?.of===this.settings?this.latest.test:null},verdict(){let e=this.result?.files.find(({state:t})=>t!=="taken");return this.draft.transferMode==="export"?"":e?this.t(`place.next.${e.state}`,{name:e.name}):this.t(this.result?.total?"place.next.taken":"place.next.none")},rows(){return this.result?.files.map(e=>({id:e.name,...e}))??[]}},methods:{async test(){let e=this.settings;this.latest=null,this.isTesting=!0;let t=await D.test(this.profileId,this.draft).catch(i=>({error:this.explain(i),fingerprint:null,files:[],total:0}));this.latest={of:e,test:t},this.isTesting=!1},async trust(e){this.$emit("trust",e),await this.$nextTick(),await this.test()},async forget(e){await this.attempt(()=>D.forget(this.profileId??"",e)),await this.test()}}});var mt=`<sw-card position-identifier="fujin-preview" :title="t(stored && !prefersFile ? 'preview.titleStored' : 'preview.title')">
    <fujin-banner v-if="failure" variant="error" :title="t('preview.failed')">{{ failure }}</fujin-banner>
    <fujin-banner v-else-if="preview.mappingError" variant="error" :title="t('preview.mappingError')">{{ preview.mappingError }}</fujin-banner>
    <p v-if="preview.shopwareFile" class="fujin-intro">{{ t(\`preview.shopware.\${preview.shopwareFile.replace(/\\W/, '')}\`) }}</p>
    <div class="fujin-row fujin-row--spread fujin-intro">
        <span>{{ summary }}</span>
        <fujin-button v-if="stored" small @click="prefersFile = !prefersFile">{{ t(prefersFile ? 'preview.showStored' : 'preview.showFile') }}</fujin-button>
    </div>
    <sw-data-grid
        v-if="rows.length"
        :key="JSON.stringify(table.head)"
        class="fujin-preview fujin-grid"
        :data-source="rows"
        :columns="columns"
        :show-selection="false"
        :show-actions="false"
    >
        <template v-for="column in columns" #[\`column-label-\${column.property}\`]>
            <span class="fujin-cell" :class="column.look">{{ column.text }}</span>
        </template>
        <template v-for="column in columns" #[\`column-\${column.property}\`]="{ item }">
            <span class="fujin-cell" :class="item.cells[column.index]?.look" :title="item.cells[column.index]?.text">{{ item.cells[column.index]?.text }}</span>
        </template>
    </sw-data-grid>
    <ul v-if="errors.length" class="fujin-preview-errors">
        <li v-for="error in errors" :key="error">{{ error }}</li>
    </ul>
    <p v-if="stored && !prefersFile" class="fujin-preview-note fujin-muted">{{ t('preview.note') }}</p>
</sw-card>
`;function Ni({columns:e,rows:t}){let i=e.map(({field:n,feeds:o})=>n!==null||o.length>0);return{head:e.map(({header:n},o)=>({text:n,look:i[o]?void 0:"is--ignored"})),body:t.map(n=>n.map((o,s)=>({text:o,look:i[s]?void 0:"fujin-muted"})))}}var ft=Shopware.Component.wrapComponentConfig({template:mt,mixins:[r],props:{preview:{type:Object,required:!0},failure:{type:String,default:""}},data:()=>({prefersFile:!1}),computed:{summary(){let{count:e,countIsExact:t,mode:i}=this.preview;return`${t?this.t("preview.exact",{count:this.formatNumber(e)}):this.t("preview.more",{count:this.formatNumber(e-1)})} ${this.t(`preview.${i}`)}`},stored(){return!this.failure&&this.preview.stored?.columns.length?this.preview.stored:null},table(){return this.prefersFile||!this.stored?Ni(this.preview):this.storedTable(this.stored)},columns(){return this.table.head.map((e,t)=>({...e,index:t,property:`cell${t}`,label:"fujin-shuttle.grid.header",sortable:!1}))},rows(){return this.table.body.map((e,t)=>({id:t,cells:e}))},errors(){return(this.stored?.rows.filter(({error:t})=>t)??[]).map(({row:t,error:i})=>`${this.t("preview.row")} ${t}, ${this.reword(i)}`)}},methods:{storedTable({columns:e,rows:t}){let i=t.map(({row:n,skipped:o,error:s,cells:l})=>[{text:o?this.t("preview.skipped",{row:n}):String(n),look:s?"is--failed":"fujin-muted"},...l.map(a=>({text:q(a,this.t),look:o?"is--ignored":a.error?"is--failed":void 0}))]);return{head:[this.t("preview.row"),...e].map(n=>({text:n})),body:i}}}});var ct=`<sw-card class="fujin-push" position-identifier="fujin-push" :title="t('push.title')">
    <p class="fujin-intro">{{ t(profileId ? 'push.intro' : 'push.saveFirst') }}</p>
    <template v-if="profileId">
        <code class="fujin-hints__command fujin-push__example">{{ example }}</code>
        <fujin-banner v-if="created" variant="success" :title="t('push.createdTitle')">
            {{ t('push.created') }}
            <code class="fujin-hints__command fujin-push__key">{{ created.key }}</code>
        </fujin-banner>
        <sw-data-grid
            v-if="keys.length"
            class="fujin-grid"
            :data-source="keys"
            :columns="gridColumns('name', 'created', 'usedAt', 'action')"
            :show-selection="false"
            :show-actions="false"
        >
            <template #column-name="{ item }"><span class="fujin-cell" :title="item.name">{{ item.name }}</span></template>
            <template #column-created="{ item }">{{ formatTime(item.createdAt) }}</template>
            <template #column-usedAt="{ item }">{{ item.usedAt ? formatTime(item.usedAt) : t('push.unused') }}</template>
            <template #column-action="{ item }">
                <fujin-button small :disabled="disabled" @click="toRevoke = item">{{ t('push.revoke') }}</fujin-button>
            </template>
        </sw-data-grid>
        <div class="fujin-header-row">
            <sw-text-field
                name="fujin-key-name"
                :label="t('push.keyName')"
                :placeholder="t('push.keyPlaceholder')"
                :value="name"
                :disabled="!canCreate"
                @update:value="name = $event ?? ''"
            />
            <fujin-button :disabled="!canCreate || !name.trim()" @click="create">{{ t('push.create') }}</fujin-button>
        </div>
        <div class="fujin-fields">
            <fujin-option
                v-for="field in limits"
                :key="field.name"
                :field="field"
                :value="options[field.name]"
                :default-value="field.fallback"
                :known-columns="[]"
                :disabled="disabled"
                @update:value="$emit('update:options', withOption(options, field.name, $event))"
            />
        </div>
    </template>
    <sw-confirm-modal
        v-if="toRevoke"
        type="delete"
        :text="t('push.confirmRevoke', { name: toRevoke.name })"
        @confirm="revoke(toRevoke)"
        @cancel="toRevoke = null"
        @close="toRevoke = null"
    />
</sw-card>
`;var Li=[{name:"pushMaxSize",kind:"number",min:1,max:4e3,fallback:100},{name:"pushesPerMinute",kind:"number",min:1,max:600,fallback:60},{name:"pushesWaiting",kind:"number",min:1,max:1e3,fallback:100}],ht=Shopware.Component.wrapComponentConfig({template:ct,mixins:[r],props:{options:{type:Object,required:!0},profileId:{type:String,default:""},disabled:Boolean},emits:["update:options"],data:()=>({limits:Li,keys:[],name:"",created:null,toRevoke:null,isBusy:!1}),computed:{canCreate(){return!this.disabled&&!this.isBusy&&Shopware.Service("acl").can("fujin_shuttle.pusher")},example(){let e=`${Shopware.Context.api.apiPath}/_action/fujin-shuttle/push/${this.profileId}`;return`curl -H "Authorization: Bearer $KEY" -X POST -T feed.csv ${new URL(e,window.location.href).href}`}},watch:{profileId:{immediate:!0,async handler(){Object.assign(this,{keys:[],created:null}),this.profileId&&await this.attempt(()=>this.load())}}},methods:{withOption:T,async load(){this.keys=await U.list(this.profileId)},async create(){this.isBusy=!0,await this.attempt(async()=>{this.created=await U.create(this.profileId,this.name.trim()),this.name="",await this.load()}),this.isBusy=!1},async revoke({id:e}){this.toRevoke=null,await this.attempt(async()=>{await U.revoke(this.profileId,e),this.created=this.created?.id===e?null:this.created,await this.load()})}}});var gt=["never","hourly","daily","cron","once"],bt="0 * * * *",H=e=>String(e).padStart(2,"0"),vt=Array.from({length:96},(e,t)=>`${H(Math.floor(t/4))}:${H(t%4*15)}`);function W(e=""){let t=/^(\d\d?) (\d\d?) \* \* \*$/.exec(e);return t&&`${H(t[2])}:${H(t[1])}`}function te(e){return`${e.split(":").map(Number).reverse().join(" ")} * * *`}function wt(e){return e?.cron?e.cron===bt?"hourly":W(e.cron)?"daily":"cron":e?.at?"once":"never"}function jt(e,t){let i=te("02:00"),n=new Date(Date.now()+864e5).toLocaleDateString("sv-SE"),o={never:void 0,hourly:{cron:bt},daily:{cron:W(t?.cron)?t?.cron:i},cron:{cron:t?.cron??i},once:{at:`${n} 06:00`}}[e],s=t?.timeZone??Intl.DateTimeFormat().resolvedOptions().timeZone;return o&&{...o,timeZone:s,paused:t?.paused}}var yt=`<sw-card class="fujin-schedule" position-identifier="fujin-schedule" :title="t('schedule.title')">
    <fujin-banner v-if="schedule && profile?.schedulerIsLate" variant="warning" :title="t('schedule.lateTitle')">
        {{ t('schedule.late') }}
        <code v-for="command in commands" :key="command" class="fujin-hints__command">{{ command }}</code>
    </fujin-banner>
    <div class="fujin-fields">
        <fujin-select class="fujin-schedule__rhythm" :label="t('schedule.runs')" :value="rhythm" :options="rhythmChoices" :disabled="isLocked" @update:value="choose" />
        <template v-if="schedule">
            <fujin-select
                v-if="rhythm === 'daily'"
                class="fujin-schedule__time"
                :label="t('schedule.time')"
                :value="time"
                :options="timeChoices"
                :disabled="isLocked"
                @update:value="change({ cron: dailyCron($event) })"
            />
            <sw-text-field
                v-else-if="rhythm === 'cron'"
                name="fujin-schedule-cron"
                :label="t('schedule.cron')"
                :help-text="t('schedule.cronHelp')"
                :value="schedule.cron"
                :disabled="isLocked"
                @update:value="change({ cron: $event ?? '' })"
            />
            <sw-text-field
                v-else-if="rhythm === 'once'"
                name="fujin-schedule-at"
                :label="t('schedule.at')"
                :value="schedule.at"
                :disabled="isLocked"
                @update:value="change({ at: $event ?? '' })"
            />
            <fujin-select
                class="fujin-schedule__zone"
                :label="t('schedule.timeZone')"
                :value="schedule.timeZone"
                :options="zoneChoices"
                :disabled="isLocked"
                @update:value="change({ timeZone: $event })"
            />
            <fujin-select
                class="fujin-schedule__state"
                :label="t('grid.status')"
                :value="!!schedule.paused"
                :options="stateChoices"
                :disabled="isLocked"
                @update:value="change({ paused: $event || undefined })"
            />
        </template>
        <fujin-option
            :field="overdue"
            :value="options.overdueMinutes"
            :known-columns="[]"
            :disabled="disabled"
            @update:value="set(overdue.name, $event)"
        />
    </div>
    <fujin-next-runs v-if="schedule && !schedule.paused" :schedule="schedule" :is-date="rhythm === 'once'" />
    <p class="fujin-muted fujin-unattended-note">{{ t('schedule.alerts') }}</p>
</sw-card>
`;var Bi={name:"overdueMinutes",kind:"number",min:1,max:1e6},zi=["bin/console scheduled-task:run","bin/console messenger:consume async low_priority"],xt=Shopware.Component.wrapComponentConfig({template:yt,mixins:[r],props:{options:{type:Object,required:!0},profile:{type:Object,default:null},disabled:Boolean},emits:["update:options"],data(){return{rhythm:wt(this.options.schedule),overdue:Bi,commands:zi}},computed:{schedule(){return this.rhythm==="never"?void 0:this.options.schedule},isLocked(){return this.disabled||!this.canRun},time(){return W(this.schedule?.cron)},rhythmChoices(){return gt.map(e=>({value:e,label:this.t(`schedule.rhythm.${e}`)}))},timeChoices(){return c([...vt,this.time??"00:00"].sort())},zoneChoices(){return c(["UTC",...Intl.supportedValuesOf("timeZone"),this.schedule?.timeZone??"UTC"])},stateChoices(){return[!1,!0].map(e=>({value:e,label:this.t(e?"schedule.paused":"schedule.active")}))}},methods:{dailyCron:te,set(e,t){this.$emit("update:options",T(this.options,e,t))},choose(e){this.set("schedule",jt(e,this.schedule)),this.rhythm=e},change(e){this.set("schedule",this.schedule&&{...this.schedule,...e})}}});var kt=`<sw-single-select
    :value="value"
    :options="options"
    :highlight-search-term="false"
    :show-clearable-button="clearable"
    @update:value="choose"
/>
`;var Ct=Shopware.Component.wrapComponentConfig({template:kt,props:{value:{type:[String,Boolean],default:null},options:{type:Array,required:!0},clearable:Boolean},emits:["update:value"],methods:{choose(e){e!==this.value&&(e!==null||this.clearable)&&this.$emit("update:value",e)}}});var St=`<sw-modal :title="t('serverFiles.title')" variant="large" @modal-close="$emit('close')">
    <p class="fujin-intro">{{ t('serverFiles.intro') }}</p>
    <sw-text-field v-model:value="search" name="fujin-file-search" :placeholder="t('serverFiles.search')" />
    <sw-data-grid
        v-if="isLoading || rows.length"
        :data-source="rows"
        :columns="gridColumns('path', 'size', 'modifiedAt', 'action')"
        :is-loading="isLoading"
        :show-selection="false"
        :show-actions="false"
    >
        <template #column-size="{ item }">{{ formatSize(item.size) }}</template>
        <template #column-modifiedAt="{ item }">{{ formatTime(item.modifiedAt) }}</template>
        <template #column-action="{ item }">
            <fujin-button small @click="$emit('choose', item.path)">{{ t('serverFiles.use') }}</fujin-button>
        </template>
    </sw-data-grid>
    <p v-else class="fujin-empty">{{ t('serverFiles.none') }}</p>
    <p v-if="truncated || matches.length > rows.length" class="fujin-empty">{{ t('serverFiles.more') }}</p>

    <template #modal-footer>
        <fujin-button small @click="$emit('close')">{{ t('action.cancel') }}</fujin-button>
    </template>
</sw-modal>
`;var Ki=100,Pt=Shopware.Component.wrapComponentConfig({template:St,mixins:[r],emits:["choose","close"],data:()=>({files:[],truncated:!1,search:"",isLoading:!0}),computed:{matches(){return this.files.filter(({path:e})=>e.toLowerCase().includes(this.search.trim().toLowerCase()))},rows(){return this.matches.slice(0,Ki).map(e=>({id:e.path,...e}))}},async created(){await this.attempt(async()=>{({files:this.files,truncated:this.truncated}=await g.serverFiles())}),this.isLoading=!1}});var Tt=`<span class="fujin-status">
    <sw-label :variant="variant" appearance="pill" size="medium">{{ t(\`status.\${state}\`) }}</sw-label>
    <sw-label v-if="job.dryRun" variant="neutral" appearance="pill" size="medium">{{ t('action.dryRun') }}</sw-label>
    <sw-label v-if="job.undoes" variant="neutral" appearance="pill" size="medium">{{ t('undo.label') }}</sw-label>
</span>
`;var Wi={waiting:"neutral",pending:"neutral",running:"info",stopping:"warning",stopped:"warning",finished:"success",finishedWithErrors:"warning",no_new_file:"neutral",error:"danger"},$t=Shopware.Component.wrapComponentConfig({template:Tt,mixins:[r],props:{job:{type:Object,required:!0}},computed:{state(){return this.job.status==="finished"&&this.job.stats.errors>0?"finishedWithErrors":this.job.status},variant(){return Wi[this.state]}}});var _t=`<fujin-banner v-if="job.undoes || job.undoneBy || job.canUndo" variant="info">
    <div class="fujin-row fujin-row--spread fujin-undo">
        <span>{{ t(job.undoes ? 'undo.isUndo' : job.undoneBy ? 'undo.wasUndone' : job.cleanup?.deleted ? 'undo.offerInPart' : 'undo.offer') }}</span>
        <div class="fujin-row">
            <fujin-button v-if="job.undoes" small @click="open(job.undoes)">{{ t('undo.openImport') }}</fujin-button>
            <fujin-button v-if="job.undoneBy" small @click="open(job.undoneBy)">{{ t('undo.openUndo') }}</fujin-button>
            <fujin-button v-if="job.canUndo" small :disabled="!canRun" :is-loading="isBusy" @click="isAsking = true">
                {{ t('undo.action') }}
            </fujin-button>
        </div>
    </div>
    <sw-confirm-modal
        v-if="isAsking"
        :title="t('undo.action')"
        :text="question"
        @confirm="undo"
        @cancel="isAsking = false"
        @close="isAsking = false"
    />
</fujin-banner>
`;var Rt=Shopware.Component.wrapComponentConfig({template:_t,mixins:[r],props:{job:{type:Object,required:!0}},data:()=>({isAsking:!1,isBusy:!1}),computed:{question(){let{stats:e,cleanup:t}=this.job,i=n=>Object.fromEntries(Object.entries(n).map(([o,s])=>[o,this.formatNumber(s)]));return this.t("undo.confirm",i(e))+(t?` ${this.t("undo.cleanup",i(t))}`:"")}},methods:{open(e){return this.$router.push({name:"fujin.shuttle.job",params:{id:e}})},async undo(){[this.isAsking,this.isBusy]=[!1,!0],await this.attempt(async()=>this.open(await m.undo(this.job.id))),this.isBusy=!1}}});var Ot=`<div class="fujin-values">
    <div v-if="form.values.length > shown">
        <fujin-button small @click="showMore">{{ t('rules.moreValues', { count: form.values.length - shown }) }}</fujin-button>
    </div>
    <div v-for="({ cell, value, position }, index) in lines" :key="position" class="fujin-rule__fields fujin-values__line">
        <sw-text-field
            :name="\`fujin-cell-\${form.id}-\${position}\`"
            :label="index ? '' : t('rules.replace')"
            :value="cell"
            :disabled="disabled"
            @update:value="edit(position, 0, $event)"
        />
        <sw-text-field
            :name="\`fujin-replacement-\${form.id}-\${position}\`"
            :label="index ? '' : t('rules.replaceBy')"
            :value="value"
            :disabled="disabled"
            @update:value="edit(position, 1, $event)"
        />
        <div><fujin-button small :disabled="disabled" @click="remove(position)">{{ t('headers.remove') }}</fujin-button></div>
    </div>
    <div class="fujin-rule__fields">
        <fujin-select
            class="fujin-values__unlisted"
            :label="t('rules.unlisted.label')"
            :value="form.unlisted"
            :options="unlistedChoices"
            :disabled="disabled"
            @update:value="$emit('update', { unlisted: $event })"
        />
    </div>
</div>
`;var Et=50,Ft=Shopware.Component.wrapComponentConfig({template:Ot,mixins:[r],props:{form:{type:Object,required:!0},disabled:Boolean},emits:["update"],data:()=>({shown:Et}),computed:{lines(){return this.form.values.map(([e,t],i)=>({cell:e,value:t,position:i})).slice(-this.shown)},unlistedChoices(){return["keep","blank","fail"].map(e=>({value:e,label:this.t(`rules.unlisted.${e}`)}))}},methods:{showMore(){this.shown+=Et},edit(e,t,i){let n=this.form.values.map(o=>[...o]);n[e][t]=i??"",this.$emit("update",{values:n})},remove(e){this.$emit("update",{values:this.form.values.filter((t,i)=>i!==e)})}}});var At=`{% block fujin_job_detail %}
<sw-page class="fujin-page fujin-job-detail">
    <template #smart-bar-header>
        <h2>{{ job ? job.profileName ?? t('job.withoutProfile') : '' }}</h2>
    </template>

    <template #smart-bar-actions>
        <template v-if="job">
            <fujin-button @click="$router.push({ name: 'fujin.shuttle.history', query: job.profileId ? { profile: job.profileId } : {} })">
                {{ t('history.title') }}
            </fujin-button>
            <fujin-button v-if="job.profileId" @click="$router.push({ name: 'fujin.shuttle.profile', params: { id: job.profileId } })">
                {{ t('job.openProfile') }}
            </fujin-button>
            <fujin-button
                v-if="isActive(job)"
                key="stop"
                critical
                :disabled="!canRun || job.status === 'stopping'"
                :is-loading="task === 'stop'"
                @click="stop(job)"
            >{{ t('action.stop') }}</fujin-button>
            <fujin-button
                v-else-if="job.canResume"
                key="resume"
                primary
                :disabled="!canRun"
                :is-loading="task === 'resume'"
                @click="resume(job)"
            >{{ t('action.resume') }}</fujin-button>
        </template>
    </template>

    <template #content>
        <sw-card-view>
            <fujin-hints :waiting="job?.waitsForWorker ?? false" />
            <fujin-banner v-if="pollFailure" variant="error">{{ pollFailure }}</fujin-banner>
            <template v-if="job">
                <fujin-banner v-if="job.status === 'error' && job.errorCode !== 'LIMIT_EXCEEDED'" variant="error" :title="t('job.failed')">{{ reword(job.error) }}</fujin-banner>
                <fujin-job-verdict v-if="job.dryRun || job.errorCode === 'LIMIT_EXCEEDED'" :job="job" @resumed="follow(job.id)" />
                <fujin-banner v-else-if="job.status === 'stopped' && job.transferMode !== 'export' && !job.undoes && !job.undoneBy" variant="info">{{ job.canResume ? t('job.resumable') : t('job.stopped') }}</fujin-banner>
                <fujin-undo-banner :job="job" />
                <fujin-banner v-if="job.hasErrorFile && !isActive(job)" variant="warning">
                    <div class="fujin-row fujin-row--spread">
                        <span>{{ t(job.undoes ? 'undo.left' : 'job.errorFile', { count: formatNumber(job.undoes ? job.stats.skipped : job.stats.errors) }) }}</span>
                        <fujin-button small :is-loading="task === 'download'" @click="downloadErrorFile(job)">{{ t(job.undoes ? 'undo.download' : 'job.downloadErrorFile') }}</fujin-button>
                    </div>
                </fujin-banner>
                <fujin-banner v-if="job.hasExportFile" variant="success">
                    <div class="fujin-row fujin-row--spread">
                        <span>{{ t('job.exportFile') }}</span>
                        <fujin-button small primary :is-loading="task === 'download'" @click="downloadExportFile(job)">{{ t('job.downloadExportFile') }}</fujin-button>
                    </div>
                </fujin-banner>

                <fujin-job-progress :job="job" />
                <fujin-job-changes v-if="job.changes" :job="job" />
                <fujin-job-log :key="job.id" :job="job" />
            </template>
            <sw-skeleton v-else-if="!pollFailure" />
        </sw-card-view>
    </template>
</sw-page>
{% endblock %}
`;var It=Shopware.Component.wrapComponentConfig({template:At,mixins:[v(1e3)],data:()=>({job:null,task:""}),metaInfo(){return{title:this.$createTitle(this.job?.profileName??void 0)}},watch:{"$route.params.id":{immediate:!0,handler(e){this.$route.name==="fujin.shuttle.job"&&(this.job=null,this.follow(e))}}},methods:{follow(e){return this.poll(()=>m.get(e),t=>(this.job=t,this.isActive(t)))},async perform(e,t){this.task=e,await this.attempt(t),this.task=""},stop({id:e}){return this.perform("stop",async()=>{await m.stop(e),await this.follow(e)})},resume({id:e}){return this.perform("resume",async()=>{await m.resume(e),await this.follow(e)})},downloadErrorFile({id:e}){return this.perform("download",()=>m.downloadErrorFile(e))},downloadExportFile({id:e}){return this.perform("download",()=>m.downloadExportFile(e))}}});var Dt=`{% block fujin_job_history %}
<sw-page class="fujin-page fujin-job-history">
    <template #smart-bar-header>
        <h2>{{ t('history.title') }}</h2>
    </template>

    <template #content>
        <sw-card-view>
            <fujin-hints />
            <fujin-banner v-if="pollFailure" variant="error">{{ pollFailure }}</fujin-banner>
            <sw-card position-identifier="fujin-job-history" large>
                <div class="fujin-fields">
                    <fujin-select
                        :label="t('grid.profileName')"
                        :placeholder="t('history.allProfiles')"
                        :value="filter.profile"
                        :options="profileChoices"
                        clearable
                        @update:value="filterBy('profile', $event)"
                    />
                    <fujin-select
                        class="fujin-history-status"
                        :label="t('grid.status')"
                        :placeholder="t('history.allStatuses')"
                        :value="filter.status"
                        :options="statusChoices"
                        clearable
                        @update:value="filterBy('status', $event)"
                    />
                </div>

                <fujin-job-chart :jobs="jobs ?? []" />

                <p v-if="jobs?.length === 0" class="fujin-empty">{{ t('history.none') }}</p>
                <sw-data-grid
                    v-else-if="jobs || !pollFailure"
                    :key="columns.length"
                    class="fujin-grid"
                    :data-source="jobs ?? []"
                    :columns="columns"
                    :is-loading="!jobs"
                    :show-selection="false"
                    :show-actions="false"
                >
                    <template #column-createdAt="{ item }">
                        <router-link class="fujin-link" :to="{ name: 'fujin.shuttle.job', params: { id: item.id } }">{{ formatTime(item.createdAt) }}</router-link>
                    </template>
                    <template #column-profileName="{ item }">
                        <span class="fujin-cell" :class="{ 'fujin-muted': !item.profileName }">{{ item.profileName ?? item.fileName ?? '\u2013' }}</span>
                    </template>
                    <template #column-status="{ item }"><fujin-status :job="item" /></template>
                    <template #column-outcome="{ item }">{{ outcome(item) }}</template>
                    <template #column-duration="{ item }">{{ formatDuration(item.duration) }}</template>
                    <template #column-startedBy="{ item }">{{ starter(item) }}</template>
                    <template #pagination>
                        <sw-pagination v-bind="paging" :total="total" @page-change="turnTo" />
                    </template>
                </sw-data-grid>
            </sw-card>
        </sw-card-view>
    </template>
</sw-page>
{% endblock %}
`;var Nt=Shopware.Component.wrapComponentConfig({template:Dt,mixins:[v(3e3)],data:()=>({jobs:null,total:0,paging:{page:1,limit:25},profileChoices:[]}),metaInfo(){return{title:this.$createTitle(this.t("history.title"))}},computed:{filter(){return this.$route.query},columns(){let e=this.$route.query.profile?[]:["profileName"];return this.gridColumns("createdAt",...e,"status","outcome","duration","startedBy")},statusChoices(){return ge.map(e=>({value:e,label:this.t(`status.${e}`)}))}},watch:{filter:{immediate:!0,handler(){this.$route.name==="fujin.shuttle.history"&&this.turnTo({...this.paging,page:1})}}},async created(){await this.attempt(async()=>{this.profileChoices=(await u.list()).map(({id:e,name:t})=>({value:e,label:t}))})},methods:{async filterBy(e,t){await this.$router.replace({query:{...this.filter,[e]:t??void 0}})},turnTo(e){this.paging=e;let t={...e,profileId:this.filter.profile,status:this.filter.status};this.poll(()=>m.list(t),i=>({jobs:this.jobs,total:this.total}=i,i.jobs.some(this.isActive)))},outcome(e){return e.transferMode==="export"?this.t("history.exported",{count:this.formatNumber(e.processed)}):["created","updated","noChange","skipped","errors"].filter(t=>e.stats[t]>0).map(t=>this.t(`history.${$(e,t)}`,{count:this.formatNumber(e.stats[t])})).join(", ")||"\u2013"}}});var Mt=`{% block fujin_profile_detail %}
<sw-page class="fujin-page fujin-profile-detail">
    <template #smart-bar-header>
        <h2>{{ profile?.name ?? ($route.params.id ? '' : t('profile.new')) }}</h2>
    </template>

    <template #smart-bar-actions>
        <template v-if="!loadFailure">
            <fujin-button v-if="profile?.lastJob" @click="$router.push({ name: 'fujin.shuttle.history', query: { profile: profile.id } })">
                {{ t('history.title') }}
            </fujin-button>
            <fujin-button :disabled="isLocked" :is-loading="task === 'save'" :primary="!isRunnable && !task" @click="save">
                {{ t('action.save') }}
            </fujin-button>
            <fujin-button v-if="isImport" primary :disabled="!isRunnable" :is-loading="task === 'dryRun'" :title="t('job.dryRun')" @click="run(true)">
                {{ t('action.dryRun') }}
            </fujin-button>
            <fujin-button :primary="!isImport" :disabled="!isRunnable" :is-loading="task === 'run'" @click="run(false)">
                {{ t(isDirty ? 'action.saveAndRun' : 'action.run') }}
            </fujin-button>
        </template>
    </template>

    <template #content>
        <sw-card-view>
            <fujin-hints />
            <fujin-banner v-if="loadFailure" variant="error">{{ loadFailure }}</fujin-banner>
            <sw-skeleton v-else-if="task === 'load'" />
            <template v-else>
                <fujin-banner v-if="profile && isActive(profile.lastJob)" variant="info">
                    <router-link :to="{ name: 'fujin.shuttle.job', params: { id: profile.lastJob.id } }">{{ t('profile.running') }}</router-link>
                </fujin-banner>

                <sw-card position-identifier="fujin-profile" :title="t('profile.title')">
                    <sw-text-field
                        :value="draft.name"
                        name="fujin-profile-name"
                        :label="t('grid.name')"
                        :placeholder="t('profile.namePlaceholder')"
                        :error="lacksName && !draft.name ? { code: 'fujin', detail: t('profile.nameRequired') } : null"
                        :disabled="isLocked"
                        required
                        @update:value="draft.name = $event ?? ''"
                    />
                    <div class="fujin-fields">
                        <fujin-select
                            class="fujin-profile-mode"
                            :label="t('grid.transferMode')"
                            :value="draft.transferMode"
                            :options="modeChoices"
                            :disabled="isLocked"
                            @update:value="switchTo($event, draft.dataType)"
                        />
                        <fujin-select
                            class="fujin-profile-type"
                            :label="t('grid.dataType')"
                            :value="draft.dataType"
                            :options="typeChoices"
                            :disabled="isLocked"
                            @update:value="switchTo(draft.transferMode, $event)"
                        />
                    </div>
                    <div v-if="isImport" class="fujin-row">
                        <fujin-button small @click="downloadSample('template')">{{ t('profile.template') }}</fujin-button>
                        <fujin-button small @click="downloadSample('example')">{{ t('profile.example') }}</fujin-button>
                    </div>
                    <p v-else-if="profileInThisMode?.filePath" class="fujin-muted">{{ t('profile.target', { path: profile.filePath }) }}</p>
                </sw-card>

                <fujin-place-card :draft="draft" :profile-id="profile?.id" :with-saved-profile="withSavedProfile" :disabled="isLocked" @update:options="draft.options = $event" />

                <template v-if="isImport">
                    <fujin-file-card
                        :profile="profileInThisMode"
                        :with-saved-profile="withSavedProfile"
                        :disabled="isLocked"
                        @encoding="draft.options.encoding = $event"
                    />
                    <fujin-banner v-if="previewFailure" variant="error" :title="t('preview.failed')">{{ previewFailure }}</fujin-banner>
                    <fujin-mapping
                        v-if="preview"
                        v-model:draft="draft"
                        :profile-id="profile.id"
                        :saved-preview="preview"
                        :known-columns="knownColumns"
                        :disabled="isLocked"
                    />
                </template>

                <fujin-options-card :draft="draft" :known-columns="knownColumns" :disabled="isLocked" @update:options="draft.options = $event" />
                <fujin-export-columns v-if="!isImport" v-model:columns="draft.columns" :known-columns="knownColumns" :disabled="isLocked" />
                <fujin-schedule-card v-model:options="draft.options" :profile="profile" :disabled="isLocked" />
                <fujin-push-card v-if="isImport" v-model:options="draft.options" :profile-id="profileInThisMode?.id" :disabled="isLocked" />
            </template>
        </sw-card-view>

        <sw-confirm-modal
            v-if="leavingTo"
            type="discard"
            :text="t(task === 'attach' ? 'profile.confirmAbort' : 'profile.confirmDiscard')"
            @confirm="discard"
            @cancel="leavingTo = ''"
            @close="leavingTo = ''"
        />
    </template>
</sw-page>
{% endblock %}
`;var ie={name:"",dataType:"product",transferMode:"import",options:{},columns:[]};function V({name:e,dataType:t,transferMode:i,options:n,columns:o}){let{parentCategoryId:s,...l}=n;return{name:e,dataType:t,transferMode:i,options:s&&!l.parentCategory?{...l,parentCategory:s}:l,columns:o.map(({field:a,alias:p})=>({field:a,alias:p}))}}var Lt=Shopware.Component.wrapComponentConfig({template:Mt,mixins:[r],beforeRouteLeave(e){return this.isDiscarded||!(this.isDirty||this.task==="attach")?!0:(this.leavingTo=e.fullPath,!1)},data:()=>({profile:null,draft:V(ie),preview:null,dataTypes:[],task:null,loadFailure:"",previewFailure:"",lacksName:!1,leavingTo:"",isDiscarded:!1}),metaInfo(){return{title:this.$createTitle(this.profile?.name)}},computed:{isDirty(){return JSON.stringify(this.draft)!==JSON.stringify(V(this.profile??ie))},isLocked(){return!this.canEdit||this.task!==null},isImport(){return this.draft.transferMode==="import"},profileInThisMode(){return this.profile?.transferMode===this.draft.transferMode?this.profile:null},isRunnable(){let e=!!this.profileInThisMode?.file||j(this.draft)!==null;return this.canRun&&this.task===null&&(!this.isImport||e)},typeChoices(){return[...new Set([...this.dataTypes.map(({name:t})=>t),this.draft.dataType])].map(t=>({value:t,label:this.typeLabel(t)}))},modeChoices(){return["import","export"].map(e=>({value:e,label:this.t(`mode.${e}`)}))},knownColumns(){return this.dataTypes.find(({name:e})=>e===this.draft.dataType)?.columns??[]}},watch:{"$route.params.id"(e){this.$route.name==="fujin.shuttle.profile"&&(e??"")!==(this.profile?.id??"")&&this.open()}},created(){this.open(),this.attempt(async()=>{this.dataTypes=await g.dataTypes().catch(e=>{if(e instanceof f&&e.code==="EXTENSION_MISSING")return[];throw e})})},methods:{async open(){let e=this.$route.params.id;Object.assign(this,{profile:null,preview:null,draft:V(ie),loadFailure:"",previewFailure:""}),e&&await this.perform("load",()=>this.load(e).catch(t=>{this.loadFailure=this.explain(t)}))},async load(e){let t=await u.get(e);this.profile=t,this.draft=V(t),this.previewFailure="";try{this.preview=t.transferMode==="import"&&t.file?await u.preview(e):null}catch(i){this.preview=null,this.previewFailure=this.explain(i)}},async perform(e,t){this.task=e,await this.attempt(t),this.task=null,this.profile&&this.$route.name==="fujin.shuttle.profile"&&!this.$route.params.id&&await this.$router.replace({name:"fujin.shuttle.profile",params:{id:this.profile.id}})},async store(){if(this.profile&&!this.isDirty)return this.profile.id;if(this.lacksName=!this.draft.name.trim(),this.lacksName)throw new Error(this.t("profile.nameRequired"));let e=await u.save(this.profile?.id,this.draft);return await this.load(e),e},save(){return this.perform("save",async()=>{await this.store(),this.confirm("profile.saved")})},run(e){return this.perform(e?"dryRun":"run",async()=>this.runProfile(await this.store(),{dryRun:e}))},withSavedProfile(e,t){return this.draft.name=this.draft.name.trim()||e.replace(/\.\w+$/,""),this.perform("attach",async()=>{let i=await this.store();await t(i),await this.load(i)})},switchTo(e,t){let{draft:i}=this,n=(a,p)=>I(a,p).map(({name:w})=>w),[o,s]=[n(i.transferMode,i.dataType),n(e,t)],l=Object.entries(i.options).filter(([a])=>s.includes(a)||!o.includes(a));this.draft={...i,transferMode:e,dataType:t,options:Object.fromEntries(l)},e==="export"&&(this.draft.columns=i.columns.filter(({field:a,alias:p})=>a!==p))},downloadSample(e){return this.attempt(()=>g.downloadSample(e,this.draft.dataType))},async discard(){let e=this.leavingTo;this.leavingTo="",this.isDiscarded=!0,await this.$nextTick(),await this.$router.push(e)}}});var Jt=`{% block fujin_profile_list %}
<sw-page class="fujin-page fujin-profile-list">
    <template #smart-bar-header>
        <h2>{{ t('title') }}</h2>
    </template>

    <template #smart-bar-actions>
        <fujin-button @click="$router.push({ name: 'fujin.shuttle.history' })">{{ t('history.title') }}</fujin-button>
        <fujin-button :disabled="!canEdit" @click="$refs.picker.click()">{{ t('list.importDefinition') }}</fujin-button>
        <fujin-button primary :disabled="!canEdit" @click="$router.push({ name: 'fujin.shuttle.profile' })">
            {{ t('list.create') }}
        </fujin-button>
    </template>

    <template #content>
        <div class="fujin-profile-list__content">
            <fujin-hints />
            <fujin-banner v-if="pollFailure" variant="error">{{ pollFailure }}</fujin-banner>

            <div class="fujin-profile-list__grid">
                <sw-empty-state v-if="profiles?.length === 0" :title="t('list.none')" :subline="t('list.noneHint')" />
                <sw-data-grid
                    v-else-if="profiles || !pollFailure"
                    :data-source="profiles ?? []"
                    :columns="gridColumns('name', 'transferMode', 'dataType', 'file', 'lastJob', 'nextRun', 'action')"
                    :is-loading="!profiles"
                    :show-selection="false"
                    :compact-mode="false"
                    :context-button-menu-width="280"
                    full-page
                >
                    <template #column-name="{ item }">
                        <router-link class="fujin-cell fujin-link" :title="item.name" :to="{ name: 'fujin.shuttle.profile', params: { id: item.id } }">{{ item.name }}</router-link>
                    </template>
                    <template #column-transferMode="{ item }">{{ t(\`mode.\${item.transferMode}\`) }}</template>
                    <template #column-dataType="{ item }">{{ typeLabel(item.dataType) }}</template>
                    <template #column-file="{ item }">
                        <span v-if="placeOf(item)" class="fujin-cell" :title="placeOf(item).url">{{ placeOf(item).url }}</span>
                        <span v-else-if="item.file" class="fujin-cell" :title="item.filePath">{{ item.file.name }}</span>
                        <span v-else class="fujin-muted">{{ item.transferMode === 'export' ? '\u2013' : t('file.none') }}</span>
                    </template>
                    <template #column-lastJob="{ item }">
                        <router-link v-if="item.lastJob" class="fujin-row fujin-last-job" :to="{ name: 'fujin.shuttle.job', params: { id: item.lastJob.id } }">
                            <fujin-status :job="item.lastJob" />
                            <span>{{ isActive(item.lastJob) ? \`\${item.lastJob.progress} %\` : formatTime(item.lastJob.createdAt) }}</span>
                        </router-link>
                        <span v-else class="fujin-muted">{{ t('list.neverRun') }}</span>
                    </template>
                    <template #column-nextRun="{ item }">
                        <span class="fujin-row">
                            <sw-label v-if="item.isOverdue" variant="danger" appearance="pill" size="medium">{{ t('schedule.overdue') }}</sw-label>
                            <span v-if="item.nextRunAt">{{ formatTime(item.nextRunAt) }}</span>
                            <span v-else class="fujin-muted">{{ item.options.schedule?.paused ? t('schedule.paused') : '\u2013' }}</span>
                        </span>
                    </template>
                    <template #column-action="{ item }">
                        <fujin-button
                            small
                            :disabled="!isRunnable(item) || !!busyId"
                            :is-loading="busyId === item.id"
                            @click="run(item, false)"
                        >{{ t('action.run') }}</fujin-button>
                    </template>

                    <template #actions="{ item }">
                        <sw-context-menu-item :router-link="{ name: 'fujin.shuttle.profile', params: { id: item.id } }">
                            {{ t(canEdit ? 'action.edit' : 'action.view') }}
                        </sw-context-menu-item>
                        <sw-context-menu-item v-if="item.transferMode === 'import'" :disabled="!isRunnable(item)" @click="run(item, true)">
                            {{ t('action.dryRun') }}
                        </sw-context-menu-item>
                        <sw-context-menu-item :router-link="{ name: 'fujin.shuttle.history', query: { profile: item.id } }">
                            {{ t('history.title') }}
                        </sw-context-menu-item>
                        <sw-context-menu-item :disabled="!canRun" @click="downloadExport(item)">
                            {{ t('list.downloadExport') }}
                        </sw-context-menu-item>
                        <sw-context-menu-item @click="downloadDefinition(item)">{{ t('list.downloadDefinition') }}</sw-context-menu-item>
                        <sw-context-menu-item variant="danger" :disabled="!canEdit || isActive(item.lastJob)" @click="toDelete = item">
                            {{ t('action.delete') }}
                        </sw-context-menu-item>
                    </template>
                </sw-data-grid>
            </div>
        </div>

        <input ref="picker" type="file" accept=".json" hidden @change="onPickDefinition">
        <sw-confirm-modal
            v-if="toDelete"
            type="delete"
            :text="t('list.confirmDelete', { name: toDelete.name })"
            @confirm="remove(toDelete)"
            @cancel="toDelete = null"
            @close="toDelete = null"
        />
        <sw-confirm-modal
            v-if="toReplace"
            :text="t('list.confirmReplace', { name: toReplace.name })"
            @confirm="importDefinition(toReplace.definition)"
            @cancel="toReplace = null"
            @close="toReplace = null"
        />
    </template>
</sw-page>
{% endblock %}
`;function en(e){try{let t=JSON.parse(e);return typeof t=="object"?t:null}catch{return null}}var Bt=Shopware.Component.wrapComponentConfig({template:Jt,mixins:[v(3e3)],data:()=>({profiles:null,busyId:"",toDelete:null,toReplace:null}),metaInfo(){return{title:this.$createTitle()}},created(){this.load()},methods:{placeOf:j,load(){return this.poll(u.list,e=>(this.profiles=e,e.some(({lastJob:t})=>this.isActive(t))))},isRunnable(e){let t=e.file!==null||j(e)!==null;return this.canRun&&!this.isActive(e.lastJob)&&(e.transferMode==="export"||t)},async occupy(e,t){this.busyId=e.id,await this.attempt(t),this.busyId=""},run(e,t){return this.occupy(e,()=>this.runProfile(e.id,{dryRun:t}))},downloadExport(e){return this.occupy(e,()=>u.downloadExport(e.id))},downloadDefinition(e){return this.attempt(()=>u.downloadDefinition(e.id))},async remove(e){this.toDelete=null,await this.attempt(()=>u.delete(e.id)),await this.load()},async onPickDefinition(e){let t=e.target,i=t.files?.[0];if(!i)return;let n=en(await i.text());t.value="";let o=this.profiles?.find(({id:s})=>s===n?.id);n===null?this.createNotificationError({message:this.t("list.notJson")}):o?this.toReplace={name:o.name,definition:n}:await this.importDefinition(n)},async importDefinition(e){this.toReplace=null,await this.attempt(()=>u.importDefinition(e))&&(this.confirm("list.imported"),await this.load())}}});var oe="fujin_shuttle.viewer",ne=(e,t)=>({component:e,path:t,meta:{privilege:oe,parentPath:"fujin.shuttle.index"}});Shopware.Module.register("fujin-shuttle",{type:"plugin",name:"fujin-shuttle",title:"fujin-shuttle.title",description:"fujin-shuttle.description",color:"#57D9A3",icon:"regular-products",favicon:"icon-module-products.png",routes:{index:{component:"fujin-profile-list",path:"index",meta:{privilege:oe}},profile:ne("fujin-profile-detail","profile/:id?"),history:ne("fujin-job-history","history"),job:ne("fujin-job-detail","job/:id")},navigation:[{id:"fujin-shuttle",label:"fujin-shuttle.title",parent:"sw-catalogue",path:"fujin.shuttle.index",position:100,privilege:oe}]});Shopware.Component.register("fujin-banner",ae);Shopware.Component.register("fujin-button",ue);Shopware.Component.register("fujin-export-columns",ye);Shopware.Component.register("fujin-file-card",Ce);Shopware.Component.register("fujin-hints",Pe);Shopware.Component.register("fujin-import-columns",$e);Shopware.Component.register("fujin-job-changes",Re);Shopware.Component.register("fujin-job-chart",Fe);Shopware.Component.register("fujin-job-log",Ie);Shopware.Component.register("fujin-job-progress",Ne);Shopware.Component.register("fujin-job-verdict",Le);Shopware.Component.register("fujin-mapping",Ue);Shopware.Component.register("fujin-mapping-rule",He);Shopware.Component.register("fujin-mapping-rules",Ve);Shopware.Component.register("fujin-next-runs",Ze);Shopware.Component.register("fujin-option",Qe);Shopware.Component.register("fujin-options-card",st);Shopware.Component.register("fujin-place-card",ut);Shopware.Component.register("fujin-place-test",dt);Shopware.Component.register("fujin-preview",ft);Shopware.Component.register("fujin-push-card",ht);Shopware.Component.register("fujin-schedule-card",xt);Shopware.Component.register("fujin-select",Ct);Shopware.Component.register("fujin-server-files",Pt);Shopware.Component.register("fujin-status",$t);Shopware.Component.register("fujin-undo-banner",Rt);Shopware.Component.register("fujin-value-table",Ft);Shopware.Component.register("fujin-job-detail",It);Shopware.Component.register("fujin-job-history",Nt);Shopware.Component.register("fujin-profile-detail",Lt);Shopware.Component.register("fujin-profile-list",Bt);})();
