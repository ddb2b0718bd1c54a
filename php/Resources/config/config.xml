<?xml version="1.0" encoding="UTF-8"?>
<config xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
        xsi:noNamespaceSchemaLocation="https://raw.githubusercontent.com/shopware/shopware/trunk/src/Core/System/SystemConfig/Schema/config.xsd">
    <card>
        <title>Create what is missing</title>
        <title lang="de-DE">Fehlendes anlegen</title>

        <input-field type="bool">
            <name>autoCreateCategories</name>
            <label>Create categories</label>
            <label lang="de-DE">Kategorien anlegen</label>
            <helpText>When off, a row that names an unknown category fails.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, schlägt eine Zeile mit einer unbekannten Kategorie fehl.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="bool">
            <name>autoCreatePropertyOptions</name>
            <label>Create properties and their options</label>
            <label lang="de-DE">Eigenschaften und ihre Ausprägungen anlegen</label>
            <helpText>When off, a row that names an unknown property or option fails.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, schlägt eine Zeile mit einer unbekannten Eigenschaft oder Ausprägung fehl.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="bool">
            <name>autoCreateManufacturers</name>
            <label>Create manufacturers</label>
            <label lang="de-DE">Hersteller anlegen</label>
            <helpText>When off, a row that names an unknown manufacturer fails.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, schlägt eine Zeile mit einem unbekannten Hersteller fehl.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="bool">
            <name>autoCreateCustomFields</name>
            <label>Create custom fields</label>
            <label lang="de-DE">Zusatzfelder anlegen</label>
            <helpText>When off, a row that names an unknown custom field fails.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, schlägt eine Zeile mit einem unbekannten Zusatzfeld fehl.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="bool">
            <name>autoCreateVariantParents</name>
            <label>Create the parents of variants</label>
            <label lang="de-DE">Hauptprodukte von Varianten anlegen</label>
            <helpText>When on, an unknown parent is created as an inactive product. When off, its variants fail.</helpText>
            <helpText lang="de-DE">Ist dies eingeschaltet, wird ein unbekanntes Hauptprodukt inaktiv angelegt. Sonst schlagen seine Varianten fehl.</helpText>
            <defaultValue>false</defaultValue>
        </input-field>
    </card>

    <card>
        <title>Files</title>
        <title lang="de-DE">Dateien</title>

        <input-field type="text">
            <name>listDelimiter</name>
            <label>List delimiter</label>
            <label lang="de-DE">Trennzeichen für Listen</label>
            <helpText>Separates the entries in one cell, as in Color:Red|Size:M.</helpText>
            <helpText lang="de-DE">Trennt die Einträge in einer Zelle, wie in Farbe:Rot|Größe:M.</helpText>
            <defaultValue>|</defaultValue>
        </input-field>

        <input-field type="text">
            <name>categoryPathDelimiter</name>
            <label>Category path delimiter</label>
            <label lang="de-DE">Trennzeichen für Kategoriepfade</label>
            <helpText>Separates the levels of a path, as in Electronics &gt; Phones.</helpText>
            <helpText lang="de-DE">Trennt die Ebenen eines Pfads, wie in Elektronik &gt; Telefone.</helpText>
            <defaultValue>&gt;</defaultValue>
        </input-field>
    </card>

    <card>
        <title>Images</title>
        <title lang="de-DE">Bilder</title>

        <input-field type="bool">
            <name>mediaDownload</name>
            <label>Load images</label>
            <label lang="de-DE">Bilder laden</label>
            <helpText>When off, only images that the shop already has are assigned.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, werden nur Bilder zugeordnet, die der Shop schon hat.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="text">
            <name>allowedHosts</name>
            <label>Allowed internal hosts</label>
            <label lang="de-DE">Erlaubte interne Hosts</label>
            <helpText>Addresses that are not public are refused, unless their host is named here. Separate hosts with commas, as in pim.local, 10.0.0.5:8080.</helpText>
            <helpText lang="de-DE">Nicht öffentliche Adressen werden abgelehnt, außer ihr Host steht hier. Trenne Hosts mit Kommas, wie in pim.local, 10.0.0.5:8080.</helpText>
        </input-field>

        <input-field type="single-select">
            <name>mediaImportMode</name>
            <label>How images are stored</label>
            <label lang="de-DE">Wie Bilder gespeichert werden</label>
            <helpText>Use Shopware's pipeline only if a plugin must hear of each upload. It is many times slower.</helpText>
            <helpText lang="de-DE">Nutze die Pipeline von Shopware nur, wenn ein Plugin von jedem Upload erfahren muss. Sie ist um ein Vielfaches langsamer.</helpText>
            <defaultValue>native</defaultValue>
            <options>
                <option>
                    <id>native</id>
                    <name>Native</name>
                    <name lang="de-DE">Nativ</name>
                </option>
                <option>
                    <id>filesaver</id>
                    <name>Shopware's pipeline</name>
                    <name lang="de-DE">Pipeline von Shopware</name>
                </option>
                <option>
                    <id>worker</id>
                    <name>Shopware's pipeline, in several processes</name>
                    <name lang="de-DE">Pipeline von Shopware, in mehreren Prozessen</name>
                </option>
            </options>
        </input-field>

        <input-field type="single-select">
            <name>mediaThumbnails</name>
            <label>Thumbnails</label>
            <label lang="de-DE">Thumbnails</label>
            <helpText>Until an image has thumbnails, the storefront shows the original.</helpText>
            <helpText lang="de-DE">Bis ein Bild Thumbnails hat, zeigt die Storefront das Original.</helpText>
            <defaultValue>queued</defaultValue>
            <options>
                <option>
                    <id>queued</id>
                    <name>In the message queue</name>
                    <name lang="de-DE">In der Warteschlange</name>
                </option>
                <option>
                    <id>sync</id>
                    <name>Before the run ends</name>
                    <name lang="de-DE">Bevor der Lauf endet</name>
                </option>
                <option>
                    <id>none</id>
                    <name>None</name>
                    <name lang="de-DE">Keine</name>
                </option>
            </options>
        </input-field>

        <input-field type="int">
            <name>mediaConnections</name>
            <label>Downloads at once from one host</label>
            <label lang="de-DE">Gleichzeitige Downloads je Host</label>
            <helpText>Lower it if a supplier refuses requests.</helpText>
            <helpText lang="de-DE">Verringere den Wert, wenn ein Lieferant Anfragen ablehnt.</helpText>
            <defaultValue>16</defaultValue>
            <min>1</min>
            <max>64</max>
        </input-field>

        <input-field type="int">
            <name>mediaTimeout</name>
            <label>Seconds to wait for a server</label>
            <label lang="de-DE">Wartezeit auf einen Server in Sekunden</label>
            <helpText>A link that stays silent for longer costs a warning, and is tried again on the next run.</helpText>
            <helpText lang="de-DE">Ein Link, der länger schweigt, kostet eine Warnung und wird beim nächsten Lauf erneut versucht.</helpText>
            <defaultValue>20</defaultValue>
            <min>1</min>
            <max>600</max>
        </input-field>

        <input-field type="int">
            <name>mediaMaxSize</name>
            <label>Largest file in MB</label>
            <label lang="de-DE">Größte Datei in MB</label>
            <helpText>A larger file is left out, with a warning.</helpText>
            <helpText lang="de-DE">Eine größere Datei wird mit einer Warnung ausgelassen.</helpText>
            <defaultValue>100</defaultValue>
            <min>1</min>
            <max>4000</max>
        </input-field>

        <input-field type="int">
            <name>mediaWorkers</name>
            <label>Processes for images</label>
            <label lang="de-DE">Prozesse für Bilder</label>
            <helpText>Only for Shopware's pipeline in several processes.</helpText>
            <helpText lang="de-DE">Nur für die Pipeline von Shopware in mehreren Prozessen.</helpText>
            <defaultValue>8</defaultValue>
            <min>1</min>
            <max>64</max>
        </input-field>
    </card>

    <card>
        <title>Speed</title>
        <title lang="de-DE">Geschwindigkeit</title>

        <input-field type="int">
            <name>concurrency</name>
            <label>Parallel database connections</label>
            <label lang="de-DE">Parallele Datenbankverbindungen</label>
            <helpText>The most connections that an import writes on at once. Lower it if the shop slows down during imports.</helpText>
            <helpText lang="de-DE">Auf höchstens so vielen Verbindungen schreibt ein Import gleichzeitig. Verringere den Wert, wenn der Shop während eines Imports langsam wird.</helpText>
            <defaultValue>8</defaultValue>
            <min>1</min>
        </input-field>
    </card>

    <card>
        <title>Jobs</title>
        <title lang="de-DE">Läufe</title>

        <input-field type="int">
            <name>syncRowThreshold</name>
            <label>Rows that run at once</label>
            <label lang="de-DE">Zeilen, die sofort laufen</label>
            <helpText>A file of up to this many rows runs as soon as you start it. A larger one goes to the message queue.</helpText>
            <helpText lang="de-DE">Eine Datei mit höchstens so vielen Zeilen läuft, sobald Du sie startest. Eine größere kommt in die Warteschlange.</helpText>
            <defaultValue>1000</defaultValue>
            <min>0</min>
        </input-field>

        <input-field type="int">
            <name>keptJobs</name>
            <label>Runs kept for each profile</label>
            <label lang="de-DE">Aufbewahrte Läufe je Profil</label>
            <helpText>Older runs are deleted with their logs, error files and exports.</helpText>
            <helpText lang="de-DE">Ältere Läufe werden mit ihren Protokollen, Fehlerdateien und Exporten gelöscht.</helpText>
            <defaultValue>200</defaultValue>
            <min>1</min>
        </input-field>

        <input-field type="int">
            <name>undoDays</name>
            <label>Days for which an import can be undone</label>
            <label lang="de-DE">Tage, in denen sich ein Import rückgängig machen lässt</label>
            <helpText>The former values are kept this long, unless the run is deleted earlier. With 0, none are recorded.</helpText>
            <helpText lang="de-DE">So lange bleiben die früheren Werte erhalten, sofern der Lauf nicht vorher gelöscht wird. Bei 0 werden keine aufgezeichnet.</helpText>
            <defaultValue>7</defaultValue>
            <min>0</min>
        </input-field>
    </card>
</config>
