<?php

declare(strict_types=1);

// Runs in a process of its own, on the shop's libraries: one request as JSON on standard input, the answer on output.

use Shopware\Core\Content\Category\DataAbstractionLayer\CategoryIndexingMessage;
use Shopware\Core\Content\ImportExport\ImportExportFactory;
use Shopware\Core\Content\Media\File\FileSaver;
use Shopware\Core\Content\Media\File\MediaFile;
use Shopware\Core\Content\Media\Subscriber\MediaDeletionSubscriber;
use Shopware\Core\Framework\Adapter\Kernel\KernelFactory;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\DefinitionInstanceRegistry;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexerRegistry;
use Shopware\Core\Framework\DataAbstractionLayer\Search\Criteria;
use Shopware\Core\Framework\Plugin\KernelPluginLoader\DbalKernelPluginLoader;
use Shopware\Core\Kernel;
use Symfony\Component\Dotenv\Dotenv;

$root = (string) getcwd();
$classLoader = require "{$root}/vendor/autoload.php";
$_SERVER['PROJECT_ROOT'] = $root;
if (is_file("{$root}/.env")) {
    (new Dotenv())->bootEnv("{$root}/.env");
}
$request = json_decode((string) stream_get_contents(STDIN), associative: true, flags: JSON_THROW_ON_ERROR);

if ($request['action'] === 'connection') {
    $parameters = Kernel::getConnection()->getParams();
    echo json_encode($parameters['primary'] ?? $parameters, JSON_THROW_ON_ERROR);
    exit(0);
}

$plugins = new DbalKernelPluginLoader($classLoader, null, Kernel::getConnection());
$kernel = KernelFactory::create($_SERVER['APP_ENV'], (bool) $_SERVER['APP_DEBUG'], $classLoader, $plugins);
$kernel->boot();
$container = $kernel->getContainer();

$context = Context::createDefaultContext();
if ($request['action'] === 'export') {
    $id = bin2hex(random_bytes(16));
    $profile = $container
        ->get('import_export_profile.repository')
        ->search(new Criteria([$request['profile']]), $context)
        ->first();
    $container->get('import_export_log.repository')->create([[
        'id' => $id,
        'activity' => 'export',
        'state' => 'progress',
        'records' => 0,
        'profileId' => $request['profile'],
        'config' => [
            'mapping' => $profile->getMapping(),
            'parameters' => [
                'sourceEntity' => $profile->getSourceEntity(),
                'fileType' => 'text/csv',
                'includeVariants' => true,
            ],
        ],
        'file' => ['originalName' => 'export.csv', 'path' => $id, 'expireDate' => '2100-01-01', 'accessToken' => $id],
    ]], $context);
    $container->get(ImportExportFactory::class)->create($id, exportBatchSize: 10_000)->export($context);
    echo json_encode(['file' => $container->get('shopware.filesystem.private')->read($id)], JSON_THROW_ON_ERROR);
    exit(0);
}
if ($request['action'] === 'upsertUnindexed') {
    $context->addState(EntityIndexerRegistry::DISABLE_INDEXING);
}
$context->addState(MediaDeletionSubscriber::SYNCHRONE_FILE_DELETE);
foreach ($request['files'] ?? [] as $path) {
    ['filename' => $name, 'extension' => $extension] = pathinfo($path);
    $file = new MediaFile($path, mime_content_type($path), $extension, filesize($path), md5_file($path));
    $folder = Kernel::getConnection()->fetchOne(
        "SELECT LOWER(HEX(f.id)) FROM media_folder f
        JOIN media_default_folder d ON d.id = f.default_folder_id WHERE d.entity = 'product'",
    );
    $id = bin2hex(random_bytes(16));
    $container->get('media.repository')->create([['id' => $id, 'mediaFolderId' => $folder]], $context);
    $container->get(FileSaver::class)->persistFileToMedia($file, $name, $id, $context);
}
foreach ($request['media'] ?? [] as $id) {
    $container->get(FileSaver::class)->renameMedia($id, $request['name'], $context);
}
foreach ($request['entities'] ?? [] as $entity => $rows) {
    $repository = $container->get(DefinitionInstanceRegistry::class)->getRepository($entity);
    $request['action'] === 'delete' ? $repository->delete($rows, $context) : $repository->upsert($rows, $context);

    // In a large tree, Shopware leaves this to a worker.
    if ($entity === 'category' && $request['action'] === 'upsert') {
        $message = new CategoryIndexingMessage(array_column($rows, 'id'));
        $message->setIndexer('category.indexer');
        $container->get(EntityIndexerRegistry::class)($message);
    }
}
echo '{}';
